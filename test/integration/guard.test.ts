import fc from 'fast-check';
import { TOOLS } from '../../apps/gateway/src/tools/catalog.js';
import { inputSchema } from '../../apps/gateway/src/tools/input-schema.js';
import { type Agent, rpc, toolCall } from '../support/agent.js';
import { NO_BUDGETS, pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();

const toolsOf = async (agent: Agent) => (await agent.post(rpc('tools/list'))).body.result.tools;
const namesOf = async (agent: Agent) => (await toolsOf(agent)).map(({ name }: Json) => name);

async function auditOf({ id }: Agent): Promise<Json[]> {
  const { text } = await belay.owner.request('GET', `/audit/export?connection=${id}`);
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

describe('budgets', () => {
  test('all keys and replicas share them, a 429 says how long to wait, and people are told once', async () => {
    const agent = await belay.connect({
      agent: 'Hasty',
      limits: { readBurst: 4, readsPerMinute: 1 },
    });
    const second = agent.withKey((await belay.owner.post(`/connections/${agent.id}/keys`)).key);
    const replies = await times(10, (n) => (n < 5 ? agent : second).post(toolCall('list_apps')));

    const limited = replies.filter(({ status }) => status === 429);
    expect(limited).toHaveLength(6);
    const wait = Number(limited[0]!.headers.get('retry-after'));
    expect(wait).toBeGreaterThan(0);
    expect(limited[0]!.body.result.structuredContent).toMatchObject({
      reason: 'rate-limit',
      retry: 'later',
      retryAfterSeconds: wait,
      message: expect.stringContaining(`Wait ${wait} seconds`),
    });
    expect(await belay.owner.get(`/connections/${agent.id}`)).toMatchObject({
      status: 'active',
      rateLimitedLastHour: 6,
    });
    await eventually(() => expect(belay.mailbox.about('"Hasty"')).toHaveLength(1));
    expect((await belay.owner.get('/deliveries')).items).toContainEqual(
      expect.objectContaining({ type: 'connection.rate-limited' }),
    );

    await belay.owner.patch(`/connections/${agent.id}`, { limits: { readBurst: 10 } });
    expect((await agent.call('whoami')).left.calls).toBe(115);
    expect((await belay.owner.get('/deliveries')).items).toHaveLength(1);
  });

  test('handshakes and pings spend none, and bad arguments spend only the call', async () => {
    const agent = await belay.connect({ limits: { writesPerMinute: 1, readsPerMinute: 1 } });
    await times(130, () => agent.post(rpc('ping')));
    await toolsOf(agent);
    expect((await agent.call('restart_app', {})).reason).toBe('invalid-arguments');
    expect((await agent.call('restart_app', { app: 'nothing' })).reason).toBe('grant');
    expect((await agent.call('whoami')).left).toEqual({
      calls: 117,
      reads: 59,
      writes: 4,
      changes: 10,
    });
  });

  test('the call budget comes before every other check', async () => {
    const agent = await belay.connect({ limits: { callsPerMinute: 1 } });
    expect((await agent.post(toolCall('no_such_tool'))).body.error.code).toBe(-32_602);
    expect((await agent.post(toolCall('no_such_tool'))).status).toBe(429);
    expect((await auditOf(agent)).map(({ reason }) => reason)).toEqual([
      'rate-limit',
      'unknown-tool',
    ]);
  });

  test('past 600 refusals a minute they are counted, and none is lost', async () => {
    const agent = await belay.connect({ limits: { callsPerMinute: 1 } });
    for (let wave = 0; wave < 8; wave++) await times(100, () => agent.post(toolCall('whoami')));
    const rows = await auditOf(agent);
    expect(rows.reduce((sum, { count }) => sum + count, 0)).toBe(800);
    expect(rows.length).toBeLessThan(700);
    expect(rows.filter(({ count }) => count === 1).length).toBeGreaterThanOrEqual(600);
  });
});

describe('the tool list', () => {
  test.each(['reader', 'operator', 'deployer', 'maintainer', 'responder', 'caller'])(
    'of a %s',
    async (role) => {
      const tools = await toolsOf(await belay.connect({ role }));
      expect(
        role === 'responder' ? tools : tools.map(({ name }: Json) => name).join(' '),
      ).toMatchSnapshot();
    },
  );

  test('is flat, and averages 1,000 bytes a tool at most', async () => {
    const tools = await toolsOf(await belay.connect({ role: 'responder' }));
    expect(tools).toHaveLength(TOOLS.length);
    expect(Buffer.byteLength(JSON.stringify(tools)) / tools.length).toBeLessThanOrEqual(1000);
    expect(JSON.stringify(tools)).not.toMatch(/\$ref|anyOf|oneOf|allOf/);
  });

  test('is narrowed by the address, and a tool so removed does not exist', async () => {
    const agent = await belay.connect();
    expect(await namesOf(agent.at('?toolsets=env'))).toEqual([
      'list_env_vars',
      'set_env_vars',
      'get_deployment',
    ]);
    expect(await namesOf(agent.at('?toolsets=env,plans&readOnly=true'))).toEqual([
      'list_env_vars',
      'get_deployment',
      'get_plan',
    ]);
    expect(
      (await agent.at('?readOnly=true').post(toolCall('stop_app', { app: 'x' }))).body.error.code,
    ).toBe(-32_602);
    expect(await agent.at('?toolsets=envs').post(rpc('tools/list'))).toMatchObject({
      status: 400,
      text: expect.stringContaining('deployments'),
    });
  });
});

describe('arguments', () => {
  test('are understood as models send them', async () => {
    const { id: app } = await belay.addApp({ deploy: false });
    const agent = await belay.connect();
    const answer = await agent.call('set_env_vars', {
      app,
      set: '[{"name":"A","value":"[1]"},{"name":"N","value":8080}]',
      remove: null,
      note: null,
    });
    expect(answer.set).toEqual(['A', 'N']);
    expect((await belay.owner.post(`/apps/${app}/env/A/reveal`)).value).toBe('[1]');
    expect((await agent.call('list_apps', { limit: '1', cursor: null })).items).toHaveLength(1);
    const whole = await agent.post(toolCall('set_env_vars', JSON.stringify({ app, remove: 'N' })));
    expect(whole.body.result.structuredContent.removed).toEqual(['N']);
  });

  test('that make no sense get the expected shape, and no value back', async () => {
    const agent = await belay.connect();
    const answer = await agent.call('set_env_vars', {
      app: 'x',
      set: [{ name: 'A', value: { hunter2: 1 } }],
      hold: true,
    });
    expect(answer).toMatchObject({ code: 'failed', reason: 'invalid-arguments', retry: 'never' });
    expect(answer.message).toContain(
      '{app: string, set?: [{name: string, value: string}], remove?: [string], note?: string}',
    );
    expect(answer.message).not.toContain('hunter2');
  });

  test('an ambiguous name lists the granted candidates, and no others', async () => {
    const [staging, secret] = [
      await belay.addEnvironment('staging'),
      await belay.addEnvironment('secret'),
    ];
    for (const { id } of [belay.environment, staging, secret])
      await belay.addApp({ name: 'api', deploy: false, environmentId: id });
    const agent = await belay.connect({
      grant: { environments: [belay.environment.id, staging.id] },
    });
    expect((await agent.call('get_app', { app: 'api' })).message).toContain(
      'several: shop/production/api, shop/staging/api.',
    );
  });
});

test('no JSON-RPC body gives a 500, a hang, or a tool call without its audit row', async () => {
  const { id: app } = await belay.addApp({ deploy: false });
  const agent = await belay.connect({ limits: { ...NO_BUDGETS, changesPerHour: 1e6 } });
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom(
      app,
      '',
      '\0',
      '\ud800',
      'A',
      '__proto__',
      'constructor',
      '9'.repeat(30),
      '0000-01-01T00:00:00Z',
    ),
  );
  const anything = fc.oneof(text, fc.jsonValue({ maxDepth: 2 }));
  const mostly = <Value>(usual: fc.Arbitrary<Value>) =>
    fc.oneof({ weight: 12, arbitrary: usual }, { weight: 1, arbitrary: anything });
  const valueFor = (name: string) =>
    name === 'app'
      ? mostly(fc.constant(app))
      : fc.oneof(anything, fc.array(fc.record({ name: text, value: text }), { maxLength: 2 }));
  const params = fc.constantFrom(...TOOLS).chain(({ name, input }) => {
    const fields = Object.fromEntries(
      Object.keys(input.shape).map((field) => [field, valueFor(field)]),
    );
    const args = fc.record(fields, { requiredKeys: 'app' in fields ? ['app'] : [] });
    return fc.record({
      name: mostly(fc.constant(name)),
      arguments: mostly(args),
      _meta: mostly(fc.constant(undefined)),
    });
  });
  const message = fc.record({
    jsonrpc: mostly(fc.constant('2.0')),
    id: mostly(fc.nat()),
    method: mostly(
      fc.constantFrom(
        ...Array(9).fill('tools/call'),
        'tools/list',
        'ping',
        'initialize',
        'notifications/cancelled',
        'subscriptions/listen',
      ),
    ),
    params: mostly(params),
  });
  const body = fc.oneof(
    { weight: 5, arbitrary: mostly(message) },
    { weight: 1, arbitrary: fc.array(mostly(message), { maxLength: 3 }) },
  );

  let toolCalls = 0;
  await fc.assert(
    fc.asyncProperty(body, async (sent) => {
      const { status, text } = await agent.post(JSON.stringify(sent));
      toolCalls += [sent].flat().filter((each: Json) => each?.method === 'tools/call').length;
      expect(status).toBeLessThan(500);
      expect(text).not.toMatch(/internal (server )?error/i);
    }),
    { seed: 20_261_225, numRuns: 500 },
  );
  const rows = await auditOf(agent);
  expect(rows.reduce((sum, { count }) => sum + count, 0)).toBe(toolCalls);
  expect(new Set(rows.map(({ outcome }) => outcome)).size).toBe(3);
});

test("a protected environment refuses an agent's every change, and no person's", async () => {
  const { id: environmentId } = await belay.addEnvironment('vault', { protected: true });
  const { id: app } = await belay.addApp({ environmentId });
  const agent = await belay.connect();
  expect((await agent.call('restart_app', { app })).reason).toBe('approval-required');
  expect((await agent.call('set_env_vars', { app, set: pairs({ A: '1' }) })).message).toContain(
    'request_plan',
  );
  expect((await belay.act({ id: app }, 'stop')).status).toBe('succeeded');
});

test('every list of all that is granted says so if nothing is, and where access is given', async () => {
  const agent = await belay.connect({ grant: {} });
  const lists = TOOLS.filter(
    (tool) => tool.name.startsWith('list_') && !inputSchema(tool).required?.length,
  );
  const calls: [string, Json][] = [
    ...lists.map(({ name }): [string, Json] => [name, {}]),
    ['list_apps', { troubled: true }],
    ['list_incidents', { waitSeconds: 0.1 }],
  ];
  for (const [name, args] of calls) {
    const { message } = await agent.call(name, args);
    expect([name, message]).toEqual([name, expect.stringContaining(`/agents/${agent.id}`)]);
  }
});
