import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { type Agent, JSON_HEADERS, rpc, toolCall } from '../support/agent.js';
import { pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';

const ALLOWED = 'https://inspector.example.com';
const SERVED = ['2026-07-28', '2025-11-25', '2025-06-18', '2025-03-26'];
const belay = useBelay({ BELAY_MCP_ALLOWED_ORIGINS: ALLOWED });

let agent: Agent;
beforeAll(async () => void (agent = await belay.connect()));

const initialize = (protocolVersion: string) =>
  rpc('initialize', {
    protocolVersion,
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
const reasonsOf = async ({ id }: Agent) =>
  (await belay.owner.get(`/audit?connection=${id}`)).items
    .map(({ reason }: Json) => reason)
    .reverse();

describe.each([
  ['1.x', '2025-11-25', () => new OlderClient({ name: 'test', version: '1' }), OlderTransport],
  [
    '2.x',
    '2025-11-25',
    () => new Client({ name: 'test', version: '1' }),
    StreamableHTTPClientTransport,
  ],
  [
    '2.x',
    '2026-07-28',
    () => new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } }),
    StreamableHTTPClientTransport,
  ],
])('the official %s client, speaking %s', (_version, revision, makeClient, Transport) => {
  test('repairs a crashing app, and gets our words for one that is not granted', async () => {
    const [app, other] = await Promise.all([
      belay.addApp({ env: { NEEDS: 'DB' } }),
      belay.addApp({ deploy: false }),
    ]);
    const { key } = await belay.connect({ grant: { apps: [app.id] } });
    const client: Json = makeClient();
    const transport: Json = new Transport(new URL(`${belay.url}/mcp`), {
      requestInit: { headers: { authorization: `Bearer ${key}` } },
    });
    await client.connect(transport);
    const call = (name: string, args: object) => client.callTool({ name, arguments: args });

    expect(transport.protocolVersion).toBe(revision);
    expect(client.getServerCapabilities()).toEqual({ tools: { listChanged: false } });
    expect(client.getInstructions()).toContain('Belay');
    await client.listTools();
    const refused = await call('get_app', { app: other.id });
    expect(refused).toMatchObject({
      isError: true,
      structuredContent: { code: 'refused', reason: 'grant', retry: 'never' },
    });
    expect(refused.content[0].text).toMatch(/Do not retry.*No other tool or id will help/);

    expect((await call('diagnose_app', { app: app.name })).content[0].text).toContain(
      'DB is not set',
    );
    const { job } = (await call('set_env_vars', { app: app.name, set: pairs({ DB: 'x' }) }))
      .structuredContent;
    expect(
      (await call('get_deployment', { id: job.id, waitSeconds: 25 })).structuredContent.job.status,
    ).toBe('succeeded');
    await client.close();
  });
});

describe('the door', () => {
  test('a foreign Origin is refused before the key is read, and a listed one gets in', async () => {
    const foreign = await agent
      .withKey('wrong')
      .post(rpc('ping'), { origin: 'https://evil.example.com' });
    expect(foreign).toMatchObject({
      status: 403,
      text: expect.stringContaining('BELAY_MCP_ALLOWED_ORIGINS'),
    });
    const listed = await agent.post(rpc('ping'), { origin: ALLOWED });
    expect([listed.status, listed.headers.get('access-control-allow-origin')]).toEqual([
      200,
      ALLOWED,
    ]);
  });

  test('no key gets a challenge, and a bad one is called invalid', async () => {
    const none = await fetch(`${belay.url}/mcp`, {
      method: 'POST',
      headers: JSON_HEADERS,
      body: '{}',
    });
    expect(none.status).toBe(401);
    expect(none.headers.get('www-authenticate')).toMatch(/^Bearer(?!.*error=)/);
    const unknown = await agent.withKey('belay_ak_nobody').post(rpc('ping'));
    expect(unknown.status).toBe(401);
    expect(unknown.headers.get('www-authenticate')).toContain('error="invalid_token"');
  });

  test('a personal key is told what to use instead', async () => {
    const { key } = await belay.owner.post('/personal-keys');
    expect(await agent.withKey(key).post(rpc('ping'))).toMatchObject({
      status: 401,
      text: expect.stringMatching(/personal key.*belay_ak_/),
    });
  });

  test('a key can expire, be disabled, be enabled again and be revoked, and the others go on', async () => {
    const owner = await belay.connect();
    const keys = `/connections/${owner.id}/keys`;
    const expired = await belay.owner.post(keys, { expiresAt: '2020-02-03T04:05:06Z' });
    expect(await owner.withKey(expired.key).post(rpc('ping'))).toMatchObject({
      status: 401,
      text: expect.stringContaining('2020-02-03'),
    });
    expect(await reasonsOf(owner)).toEqual(['credential-expired']);

    const { id, key } = await belay.owner.post(keys);
    const statuses = [];
    for (const status of ['disabled', 'active', 'revoked']) {
      await belay.owner.patch(`${keys}/${id}`, { status });
      statuses.push((await owner.withKey(key).post(rpc('ping'))).status);
    }
    expect(statuses).toEqual([401, 200, 401]);
    expect((await belay.owner.request('PATCH', `${keys}/${id}`, { status: 'active' })).status).toBe(
      409,
    );
    expect((await owner.post(rpc('ping'))).status).toBe(200);
  });

  test('a suspended connection gets 403 and spends nothing', async () => {
    const suspended = await belay.connect({ limits: { callsPerMinute: 2 } });
    await belay.owner.post(`/connections/${suspended.id}/suspend`);
    expect((await suspended.post(toolCall('whoami'))).status).toBe(403);
    await belay.owner.post(`/connections/${suspended.id}/resume`);
    expect((await suspended.call('whoami')).left.calls).toBe(1);
    expect(await reasonsOf(suspended)).toEqual(['suspended', null]);
  });

  test.each(['GET', 'DELETE', 'PUT'])('%s gets 405 once signed in', async (method) => {
    const { status, headers } = await agent.post(undefined, {}, method);
    expect([status, headers.get('allow')]).toEqual([405, 'POST']);
    expect((await agent.withKey('wrong').post(undefined, {}, method)).status).toBe(401);
  });

  test('what is not JSON, too large or too deep is refused, and counts for nothing', async () => {
    const sender = await belay.connect({ limits: {} });
    expect((await sender.post(toolCall('whoami'), { 'content-type': 'text/plain' })).status).toBe(
      415,
    );
    expect(await sender.post(toolCall('whoami', { pad: 'x'.repeat(1_048_576) }))).toMatchObject({
      status: 413,
      text: expect.stringContaining('1048576'),
    });
    expect(await sender.post('{"jsonrpc":')).toMatchObject({
      status: 400,
      body: { error: { code: -32_700 } },
    });
    expect(await sender.post('['.repeat(100_000) + ']'.repeat(100_000))).toMatchObject({
      status: 400,
      text: expect.stringContaining('nested'),
    });
    expect((await sender.post(toolCall('whoami'), { accept: 'application/json' })).status).toBe(
      406,
    );
    expect((await sender.call('whoami')).left.calls).toBe(119);
  });
});

describe('revisions', () => {
  test.each(SERVED.slice(1))('%s is answered in JSON, with no session', async (revision) => {
    const { body, headers } = await agent.post(initialize(revision));
    expect(body.result).toMatchObject({
      protocolVersion: revision,
      serverInfo: { name: 'belay', version: expect.any(String) },
    });
    expect([headers.get('content-type'), headers.get('mcp-session-id')]).toEqual([
      'application/json',
      null,
    ]);
    const notified = await agent.post(
      { jsonrpc: '2.0', method: 'notifications/initialized' },
      { 'mcp-protocol-version': revision },
    );
    expect(notified).toMatchObject({ status: 202, text: '' });
  });

  const refusal = (code: number) => ({
    status: 400,
    body: { id: 1, error: { code, data: { supported: SERVED } } },
  });

  test.each([
    ['2024-11-05', -32_602],
    ['2025-12-01', -32_022],
    ['2031-01-01', -32_022],
  ])('%s is refused with %i, in a header or in `_meta`', async (revision, code) => {
    const old = await belay.connect();
    const _meta = { 'io.modelcontextprotocol/protocolVersion': revision };
    const header = { 'mcp-protocol-version': revision };
    expect(await old.post(toolCall('whoami'), header)).toMatchObject(refusal(code));
    expect(await old.post(rpc('tools/list', { _meta }))).toMatchObject(refusal(code));
    expect(await reasonsOf(old)).toEqual(['unsupported-revision', 'unsupported-revision']);
  });

  test('`initialize` is refused for a revision older than all that are served', async () => {
    expect(await agent.post(initialize('2024-11-05'))).toMatchObject(refusal(-32_602));
  });

  test.each(['2025-12-01', '2031-01-01', 'draft'])('for %s it offers 2025-11-25', async (asked) => {
    expect((await agent.post(initialize(asked))).body.result.protocolVersion).toBe('2025-11-25');
  });

  test('subscriptions/listen opens no stream', async () => {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': SERVED[0],
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    const reply = await agent.post(
      rpc('subscriptions/listen', { _meta, notifications: { toolsListChanged: true } }),
      {
        'mcp-protocol-version': SERVED[0]!,
        'mcp-method': 'subscriptions/listen',
      },
    );
    expect(reply.body.error.code).toBe(-32_601);
  });
});

describe('batches', () => {
  const set = (app: string, value: string, id: number) =>
    toolCall('set_env_vars', { app, set: pairs({ A: value }) }, id);
  const answers = ({ body }: Json) => body.map(({ result }: Json) => result.structuredContent);

  test('run in order, even beside a cancellation of their own', async () => {
    const { id: app } = await belay.addApp({ deploy: false });
    const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } };
    const reply = await agent.post([
      set(app, 'a', 1),
      cancel,
      set(app, 'b', 2),
      toolCall('get_app', { app }, 3),
      rpc('ping', undefined, 4),
    ]);
    expect(reply.body.map(({ id }: Json) => id)).toEqual([1, 2, 3, 4]);
    expect(answers(reply)).toMatchObject([
      { envVersion: 1 },
      { envVersion: 2 },
      { app: { envVersion: 2 } },
      undefined,
    ]);
  });

  test('if one call is refused, none runs and nothing is spent', async () => {
    const { id: app } = await belay.addApp({ deploy: false });
    const sender = await belay.connect({ limits: { writesPerMinute: 1 } });
    expect(answers(await sender.post([set(app, 'a', 1), set('nothing', 'b', 2)]))).toMatchObject([
      { reason: 'batch-refused' },
      { reason: 'grant' },
    ]);
    expect((await sender.post([1, 2, 3, 4, 5, 6].map((n) => set(app, `${n}`, n)))).status).toBe(
      429,
    );

    expect((await sender.call('whoami')).left).toMatchObject({
      calls: 119,
      writes: 5,
      changes: 10,
    });
    expect((await reasonsOf(sender)).slice(0, 3)).toEqual(['batch-refused', 'grant', 'rate-limit']);
  });

  test.each([
    ['of a later revision', [toolCall('whoami')], { 'mcp-protocol-version': '2025-06-18' }],
    ['of 21 calls', Array.from({ length: 21 }, (_, id) => toolCall('whoami', {}, id)), {}],
    ['with one id twice', [toolCall('whoami'), toolCall('whoami')], {}],
    ['with nothing in it', [], {}],
  ])('one %s is invalid', async (_what, batch, headers) => {
    expect(await agent.post(batch, headers)).toMatchObject({
      status: 400,
      body: { error: { code: -32_600 } },
    });
  });
});
