import * as current from '@modelcontextprotocol/client';
import { auth as olderAuth } from '@modelcontextprotocol/sdk/client/auth.js';
import { useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { LOOPBACK, oauthClient } from '../support/oauth.js';

const belay = useBelay({ BELAY_OAUTH_CLIENT_DOCUMENTS: 'false' });
const { send, token, agentWith, signIn } = oauthClient(belay);

const NARROWED = '/mcp?toolsets=apps,env&readOnly=true';

/** What an editor keeps for the official clients. */
function editor(more: object = {}) {
  const kept: Json = {};
  const provider = {
    redirectUrl: LOOPBACK,
    clientMetadata: { redirect_uris: [LOOPBACK], token_endpoint_auth_method: 'none' },
    clientInformation: () => kept.client,
    saveClientInformation: (client: Json) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens: Json) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier: string) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (state: Json) => void (kept.discovery = state),
    redirectToAuthorization: (url: URL) => void (kept.authorizationUrl = url),
    ...more,
  };
  return { kept, provider };
}

describe.each([
  ['current', current.auth],
  ['older', olderAuth],
])('the %s official client', (_, auth) => {
  async function connect(path: string, more?: object) {
    const { kept, provider } = editor(more);
    const challenge = await fetch(belay.url + path, { method: 'POST' });
    const { resourceMetadataUrl } = current.extractWWWAuthenticateParams(challenge);
    const options = { serverUrl: belay.url + path, resourceMetadataUrl };
    await auth(provider, options);
    const { searchParams: back } = await belay.consent(kept.authorizationUrl);
    const answer = { authorizationCode: back.get('code')!, iss: back.get('iss')! };
    await auth(provider, { ...options, ...answer });
    expect((await agentWith(kept.tokens).call('whoami')).role).toBe('reader');
    return { kept, provider };
  }

  test('registers, though it has a metadata document, if those are turned off', async () => {
    const { kept } = await connect('/mcp', { clientMetadataUrl: 'https://127.0.0.1/client.json' });
    expect(kept.client.client_id).not.toContain('https:');
  });

  test('is told that the resource is the address that it called, query and all', async () => {
    const { kept } = await connect(NARROWED);
    expect(kept.authorizationUrl.searchParams.get('resource')).toBe(belay.url + NARROWED);
  });

  test('stays signed in when the query is not that of its sign-in', async () => {
    const { kept, provider } = await connect('/mcp');
    const { refresh_token } = kept.tokens;
    delete kept.discovery;
    expect(await auth(provider, { serverUrl: belay.url + NARROWED })).toBe('AUTHORIZED');
    expect(kept.tokens.refresh_token).not.toBe(refresh_token);
    expect((await agentWith(kept.tokens).call('whoami')).role).toBe('reader');
  });
});

test("a token is still not refreshed for another server's resource", async () => {
  const { tokens, exchange } = await signIn();
  const { body } = await token({
    client_id: exchange.client_id,
    grant_type: 'refresh_token',
    refresh_token: tokens.refresh_token,
    resource: 'https://other.example.com/mcp',
  });
  expect(body.error).toBe('invalid_target');
});

test('a query cannot break out of the challenge', async () => {
  const { headers } = await send('/mcp?a=\\', { method: 'POST' });
  expect(headers.get('www-authenticate')).toContain('/mcp?a=%5C", scope=');
});

test('a client that prefers a revision unknown to Belay steps down', async () => {
  const { key } = await belay.connect();
  const client = new current.Client(
    { name: 'editor', version: '1' },
    { supportedProtocolVersions: ['2025-12-01', '2025-11-25'] },
  );
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  const url = new URL('/mcp', belay.url);
  await client.connect(new current.StreamableHTTPClientTransport(url, { requestInit }));
  expect(client.getNegotiatedProtocolVersion()).toBe('2025-11-25');
  expect((await client.callTool({ name: 'whoami' })).isError).toBeFalsy();
  await client.close();
});
