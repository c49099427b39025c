import { once } from 'node:events';
import { request } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { rpc } from '../support/agent.js';
import { pairs, useBelay } from '../support/integration.js';
import { beginConsent, consent } from '../support/consent.js';
import { LOOPBACK, oauthClient } from '../support/oauth.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();
const nextUrl = () => belay.nextUrl();
const { send, token, agentWith, register, authorizeUrl, signIn } = oauthClient(belay);

test('a client given only the URL finds its way, by either name of this machine', async () => {
  const url = belay.url.replace('127.0.0.1', 'localhost');
  const challenge = (await fetch(`${url}/mcp`, { method: 'POST' })).headers.get(
    'www-authenticate',
  )!;
  expect(challenge).toContain('scope="read operate repair"');
  const resource = await (await fetch(/resource_metadata="(.+?)"/.exec(challenge)![1]!)).json();
  expect(resource).toMatchObject({ resource: `${url}/mcp`, authorization_servers: [belay.url] });

  const { body } = await send('/.well-known/oauth-authorization-server', {
    headers: { 'x-forwarded-host': 'evil.example.com' },
  });
  expect(body).toMatchObject({
    issuer: belay.url,
    token_endpoint: `${belay.url}/oauth/token`,
    code_challenge_methods_supported: ['S256'],
    client_id_metadata_document_supported: true,
  });
  expect(await send('/.well-known/anything', { headers: { accept: 'text/html' } })).toMatchObject({
    status: 404,
    body: { status: 404 },
  });
});

test.each<[string, object, () => Record<string, string>]>([
  ['no resource and no scope', {}, () => ({})],
  ['a random loopback port', {}, () => ({ redirect_uri: 'http://127.0.0.1:49152/callback' })],
  [
    'a web application on localhost',
    { application_type: 'web', redirect_uris: ['http://localhost:1/cb'] },
    () => ({ redirect_uri: 'http://localhost:2/cb' }),
  ],
  [
    'its own URL scheme',
    { redirect_uris: ['cursor://anysphere.cursor-mcp/oauth/callback'] },
    () => ({ redirect_uri: 'cursor://anysphere.cursor-mcp/oauth/callback' }),
  ],
  [
    'the device grant among its own',
    {
      grant_types: ['authorization_code', 'urn:ietf:params:oauth:grant-type:device_code'],
      redirect_uris: [LOOPBACK, 'https://editor.example.com/redirect'],
    },
    () => ({}),
  ],
  [
    'scopes that it made up',
    { scope: 'mcp profile', logo_uri: '', contacts: ['the team'] },
    () => ({ scope: 'mcp openid offline_access', prompt: 'consent' }),
  ],
  ['a secret', { token_endpoint_auth_method: undefined }, () => ({})],
  [
    'a narrowed address as its resource',
    {},
    () => ({ resource: `${belay.url.replace('127.0.0.1', 'localhost')}/mcp?readOnly=true` }),
  ],
])('a client with %s gets in, and can refresh', async (_what, metadata, query) => {
  const { refresh, back } = await signIn({ metadata, query: query() });
  expect(back.searchParams.get('state')).toBe('s');
  expect((await agentWith((await refresh()).body).call('whoami')).role).toBe('reader');
});

test.each<[string, Record<string, string>, string]>([
  [
    'another port that is not on loopback',
    { redirect_uri: 'https://editor.example.com:8443/cb' },
    'redirect_uri',
  ],
  ['no PKCE', { code_challenge: '', code_challenge_method: '' }, 'invalid_request'],
  ["another server's resource", { resource: 'https://other.example.com/mcp' }, 'invalid_target'],
])('a request with %s never reaches the consent page', async (_what, query, why) => {
  const { client_id } = await register({
    redirect_uris: [LOOPBACK, 'https://editor.example.com/cb'],
  });
  await expect(beginConsent(nextUrl, authorizeUrl(client_id, query))).rejects.toThrow(why);
});

test("a client's metadata document is never fetched from a private address", async () => {
  let connections = 0;
  const server = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  await once(server, 'listening');
  for (const host of ['127.0.0.1', 'localhost']) {
    const clientId = `https://${host}:${(server.address() as AddressInfo).port}/client.json`;
    await expect(beginConsent(nextUrl, authorizeUrl(clientId))).rejects.toThrow(
      /fetch not allowed.+BELAY_OAUTH_CLIENT_DOCUMENTS=false/,
    );
  }
  server.close();
  expect(connections).toBe(0);
});

test('a consent can be denied, and cannot be given from another browser', async () => {
  const url = authorizeUrl((await register()).client_id);
  expect((await consent(nextUrl, belay.owner, url)).searchParams.get('error')).toBe(
    'access_denied',
  );
  const { uid } = await beginConsent(nextUrl, url);
  expect(
    (await belay.owner.request('POST', `/consents/${uid}`, { agent: 'a', name: 'b' })).status,
  ).toBe(404);
});

test('Operate left off, then switched on, takes effect on the next call', async () => {
  const change = { app: (await belay.addApp({ deploy: false })).id, set: pairs({ A: '1' }) };
  const { agent, path } = await signIn({ query: { scope: 'read operate' } });
  expect(await agent.call('set_env_vars', change)).toMatchObject({
    reason: 'permission',
    message: expect.stringContaining('switch Operate on'),
  });
  await belay.owner.patch(path, { role: 'operator' });
  expect((await agent.call('set_env_vars', change)).envVersion).toBe(1);
});

test('Operate is not said to be off while it is on', async () => {
  const { agent } = await signIn({ query: { scope: 'operate' }, choice: { role: 'deployer' } });
  expect((await agent.call('set_env_vars', { app: 'x' })).message).toContain(
    'change it to operator or maintainer on',
  );
});

test("a token's scope is what is given now, also when a refresh asks for more", async () => {
  const { tokens, path, exchange, refresh } = await signIn();
  expect(tokens.scope).toBe('read');
  const { body: renewed } = await token({
    client_id: exchange.client_id,
    grant_type: 'refresh_token',
    refresh_token: tokens.refresh_token,
    scope: 'read operate repair',
  });
  expect(renewed.scope).toBe('read');
  await belay.owner.patch(path, { role: 'deployer' });
  expect((await refresh(renewed)).body.scope).toBe('read operate');
  expect((await signIn({ choice: { role: 'responder' } })).tokens.scope).toBe(
    'read operate repair',
  );
});

test('a connection that never asked for Operate cannot be given it', async () => {
  await expect(signIn({ query: { scope: 'read' }, choice: { role: 'operator' } })).rejects.toThrow(
    'never asked',
  );
  const { agent, path } = await signIn({ query: { scope: 'read' } });
  expect((await belay.owner.request('PATCH', path, { role: 'deployer' })).status).toBe(409);
  expect((await agent.call('stop_app', { app: 'x' })).message).toContain('Connect again');
});

test('only a connection that asked for the scope `repair` can be a responder', async () => {
  const responder = { role: 'responder' };
  const { agent, path } = await signIn({
    query: { scope: 'read operate' },
    choice: { role: 'maintainer' },
  });
  expect((await belay.owner.request('PATCH', path, responder)).body.detail).toContain(
    '"repair" scope',
  );
  expect((await agent.call('scale_app', { app: 'x', replicas: 2 })).message).toContain(
    'Connect again',
  );

  const asked = await signIn({ query: { scope: 'repair' }, choice: responder });
  expect((await asked.agent.call('scale_app', { app: 'x', replicas: 2 })).reason).toBe('grant');
});

test('a revoked connection fails on its next call and cannot refresh; its token never works at the API', async () => {
  const { agent, path, refresh } = await signIn();
  expect(
    (await belay.anonymous.with({ authorization: `Bearer ${agent.key}` }).request('GET', '/apps'))
      .status,
  ).toBe(401);
  await belay.owner.post(`${path}/revoke`);
  expect((await agent.post(rpc('ping'))).status).toBe(401);
  expect((await refresh()).body.error).toBe('invalid_grant');
  expect((await belay.owner.get(`${path}/keys`)).items).toMatchObject([{ status: 'revoked' }]);
});

test('a code works once', async () => {
  const { exchange } = await signIn();
  expect((await token(exchange)).body.error).toBe('invalid_grant');
});

test('five refreshes of one token all stay signed in; a replay after the window revokes the grant', async () => {
  const { refresh, tokens } = await signIn();
  const renewed = (await times(5, () => refresh())).map(({ body }) => body);
  const again = await Promise.all(renewed.map(async (each) => (await refresh(each)).body));
  const pings = () =>
    Promise.all(again.map(async (each) => (await agentWith(each).post(rpc('ping'))).status));
  expect(await pings()).toEqual([200, 200, 200, 200, 200]);

  const stored = await belay.withDatabase((sql) =>
    sql(`UPDATE oauth_records SET consumed_at = consumed_at - interval '31 s' RETURNING *`),
  );
  expect(JSON.stringify(stored)).not.toContain(tokens.refresh_token);
  expect((await refresh()).body.error).toBe('invalid_grant');
  expect(await pings()).toEqual([401, 401, 401, 401, 401]);
});

// Last, since it uses up this address's minute.
test('registering is limited under every spelling of its path', async () => {
  // Not by `fetch`, which would resolve the dots itself.
  const registerAt = async (path: string): Promise<number> => {
    const options = { path, method: 'POST', headers: { 'content-type': 'application/json' } };
    const sent = request(nextUrl(), options).end(JSON.stringify({ redirect_uris: [LOOPBACK] }));
    const [response] = await once(sent, 'response');
    return response.resume().statusCode;
  };
  const spellings = [
    '/oauth/./register',
    '/oauth/x/../register',
    '/oauth/token/%2e%2e/register',
    '/oauth/x\\..\\register',
    '/oauth/Register/',
    `${belay.url}/oauth/register`,
  ];
  // Again if the minute that the earlier tests began ends meanwhile.
  await eventually(async () => {
    await times(121, () => registerAt('/oauth/register'));
    expect(await Promise.all(spellings.map(registerAt))).toEqual(spellings.map(() => 429));
  }, 20);
  expect((await send('/.well-known/oauth-authorization-server')).status).toBe(200);
});
