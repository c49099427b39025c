import OpenAI from 'openai';
import type { Agent } from '../support/agent.js';
import { NO_BUDGETS, pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { freePort } from '../support/ports.js';
import { USAGE, useUpstream } from '../support/upstream.js';
import { eventually } from '../support/wait.js';

const SECRET = 'upstream-secret-7f3a9c';

const upstream = useUpstream();
const belay = useBelay();
let fast: Json;
let hidden: Json;
/** Every header and body that a caller was sent. */
const heard: string[] = [];

const addModel = (name: string, options = {}) =>
  belay.owner.post('/models', { name, baseUrl: upstream.url, apiKey: SECRET, ...options });

beforeAll(async () => {
  fast = await addModel('fast', { upstreamModel: 'small-1' });
  hidden = await addModel('hidden');
});

const clientOf = ({ key }: Pick<Agent, 'key'>, fetcher = fetch) =>
  new OpenAI({ baseURL: `${belay.nextUrl()}/v1`, apiKey: key, maxRetries: 0, fetch: fetcher });

const overheard: typeof fetch = async (url, init) => {
  const response = await fetch(url, init);
  heard.push(JSON.stringify([...response.headers]), await response.clone().text());
  return response;
};

async function connectCaller(options = {}, models = [fast.id]) {
  const agent = await belay.connect({ role: 'caller', grant: { models }, ...options });
  return { agent, client: clientOf(agent) };
}

const say = (content: string, model = 'fast') => ({
  model,
  messages: [{ role: 'user' as const, content }],
});

async function streamed(client: OpenAI, content: string, options = {}) {
  const chunks = [];
  const stream = await client.chat.completions.create({
    ...say(content),
    ...options,
    stream: true,
  });
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}

const spendOf = async ({ id }: Agent) =>
  (await belay.owner.get('/models/spend')).items.filter(
    ({ connection }: Json) => connection.id === id,
  );

const auditOf = async ({ id }: Agent) =>
  (await belay.owner.get(`/audit?connection=${id}`)).items.toReversed();

test('a caller lists and calls its granted models, and no others', async () => {
  const { agent, client } = await connectCaller();
  expect((await client.models.list()).data).toMatchObject([{ id: 'fast', object: 'model' }]);
  expect(await client.chat.completions.create({ ...say('Hi'), temperature: 0 })).toMatchObject({
    model: 'fast',
    choices: [{ message: { content: 'Hello there' } }],
    usage: USAGE,
  });
  const { path, headers, body } = upstream.requests.at(-1)!;
  expect([path, headers.authorization, body]).toEqual([
    '/v1/chat/completions',
    `Bearer ${SECRET}`,
    { ...say('Hi', 'small-1'), temperature: 0 },
  ]);

  const reached = upstream.requests.length;
  const refusals = [];
  for (const name of ['hidden', hidden.id, 'small-1', 'none']) {
    refusals.push(await client.chat.completions.create(say('Hi', name)).catch((error) => error));
  }
  expect(refusals[0]).toBeInstanceOf(OpenAI.NotFoundError);
  expect(new Set(refusals.map(({ error }) => JSON.stringify(error))).size).toBe(1);
  await expect(
    client.post('/chat/completions', { body: { ...say('Hi'), models: ['large-1'] } }),
  ).rejects.toMatchObject({
    status: 400,
    message: expect.stringContaining('Unknown field models'),
  });
  expect(upstream.requests).toHaveLength(reached);

  expect((await auditOf(agent)).slice(0, 3)).toMatchObject([
    { tool: 'list_models', outcome: 'succeeded' },
    { tool: 'chat_completions', target: fast.id, outcome: 'succeeded' },
    { tool: 'chat_completions', target: 'hidden', outcome: 'refused', reason: 'grant' },
  ]);
});

test('spend is recorded for streams too, whether or not the client asks for its usage', async () => {
  const { agent, client } = await connectCaller();
  const chunks = await streamed(client, 'Hi');
  expect(chunks.map(({ model, choices }) => [model, choices[0]!.delta.content])).toEqual([
    ['fast', 'Hello'],
    ['fast', ' there'],
  ]);
  const asked = await streamed(client, 'Hi', { stream_options: { include_usage: true } });
  expect(asked.at(-1)).toMatchObject({ choices: [], usage: USAGE });
  await client.chat.completions.create(say('Hi'));

  expect(await spendOf(agent)).toEqual([
    {
      connection: { id: agent.id, agent: 'Claude Code', name: expect.any(String) },
      model: { id: fast.id, name: 'fast' },
      calls: 3,
      unmeteredCalls: 0,
      promptTokens: 21,
      completionTokens: 9,
    },
  ]);
  expect((await belay.owner.get('/models/spend?until=2020-01-01')).items).toEqual([]);
  const first = await belay.owner.get('/models/spend?limit=1');
  const rest = await belay.owner.get(`/models/spend?since=2020-01-01&cursor=${first.next}`);
  expect([...first.items, ...rest.items]).toEqual((await belay.owner.get('/models/spend')).items);
});

test('a dropped client cancels the upstream call, which shows as unmetered', async () => {
  const { agent, client } = await connectCaller();
  const stream = await client.chat.completions.create({ ...say('hang'), stream: true });
  await stream[Symbol.asyncIterator]().next();
  expect(upstream.requests.at(-1)!.cancelled).toBe(false);
  stream.controller.abort();
  await eventually(() => expect(upstream.requests.at(-1)!.cancelled).toBe(true));

  const hangUp = new AbortController();
  const waiting = client.chat.completions.create(say('hang'), { signal: hangUp.signal });
  const settled = waiting.catch((error) => error);
  await eventually(() => expect(upstream.requests.at(-1)!.body.stream).toBeUndefined());
  hangUp.abort();
  expect(await settled).toBeInstanceOf(OpenAI.APIUserAbortError);
  await eventually(() => expect(upstream.requests.at(-1)!.cancelled).toBe(true));

  await eventually(async () => expect((await auditOf(agent))[1].reason).toBe('client-gone'));
  expect(await spendOf(agent)).toMatchObject([{ calls: 2, unmeteredCalls: 2 }]);
});

test("the upstream's secret shows nowhere, though the upstream quotes it", async () => {
  const { agent } = await connectCaller();
  const client = clientOf(agent, overheard);
  const failure = (order: string) =>
    client.chat.completions.create(say(order)).catch((error) => error);

  const reached = upstream.requests.length;
  const failures = await Promise.all(['400', '401', '307', '429', '500', 'break'].map(failure));
  expect(failures).toMatchObject([
    { status: 400, message: expect.stringContaining('Too long for ••••••') },
    { status: 502, code: 'upstream-misconfigured' },
    { status: 502, code: 'upstream-misconfigured' },
    { status: 429, code: 'upstream-busy' },
    { status: 502, code: 'upstream-failed' },
    { status: 502, code: 'upstream-failed' },
  ]);
  expect(failures[3].headers.get('retry-after')).toBe('7');
  expect(upstream.requests).toHaveLength(reached + failures.length);
  await expect(streamed(client, 'break')).rejects.toMatchObject({ code: 'upstream-failed' });
  expect((await failure('echo')).choices[0].message.content).toBe('Bearer ••••••');
  expect((await streamed(client, 'echo'))[0]!.choices[0]!.delta.content).toBe('Bearer ••••••');

  const shown = JSON.stringify([
    heard,
    fast,
    belay.log,
    await belay.owner.get('/models'),
    await belay.owner.get('/audit?limit=200'),
    await belay.withDatabase((sql) => sql('SELECT * FROM models')),
  ]);
  for (const form of [SECRET, btoa(SECRET).slice(0, 20)]) expect(shown).not.toContain(form);
});

test('a caller sees no tools, and other roles get no models', async () => {
  const grant = { projects: [belay.project.id], models: [fast.id] };
  const { agent } = await connectCaller({ grant });
  expect((await (await agent.client()).listTools()).tools).toEqual([]);
  expect((await agent.call('list_apps')).reason).toBe('permission');

  for (const role of ['reader', 'operator', 'deployer', 'maintainer', 'responder']) {
    const { client } = await connectCaller({ role, grant });
    expect((await client.models.list()).data).toEqual([]);
    await expect(client.chat.completions.create(say('Hi'))).rejects.toMatchObject({
      status: 403,
      code: 'permission',
    });
  }
  for (const holder of [await belay.owner.post('/personal-keys'), { key: 'belay_ak_unknown' }]) {
    await expect(clientOf(holder).models.list()).rejects.toBeInstanceOf(OpenAI.AuthenticationError);
  }
});

test("the call budget and the connection's status hold as they do for tools", async () => {
  const slow = await connectCaller({ limits: { callsPerMinute: 1 } });
  await slow.client.chat.completions.create(say('Hi'));
  const limited = await slow.client.chat.completions.create(say('Hi')).catch((error) => error);
  expect(limited).toBeInstanceOf(OpenAI.RateLimitError);
  expect(Number(limited.headers.get('retry-after'))).toBeGreaterThan(0);

  const limits = { ...NO_BUDGETS, changesPerHour: 1 };
  const { id: app } = await belay.addApp({ deploy: false });
  const grant = { apps: [app], models: [fast.id] };
  const { agent, client } = await connectCaller({ role: 'operator', limits, grant });
  for (const A of ['1', '2']) await agent.call('set_env_vars', { app, set: pairs({ A }) });
  await belay.owner.patch(`/connections/${agent.id}`, { role: 'caller' });
  const reason = () => client.chat.completions.create(say('Hi')).catch(({ code }) => code);
  expect(await reason()).toBe('frozen');
  await belay.owner.post(`/connections/${agent.id}/suspend`);
  expect(await reason()).toBe('suspended');
  await belay.owner.post(`/connections/${agent.id}/revoke`);
  expect(await reason()).toBe('unauthenticated');
});

test('a body that is too large, too deep or no request is refused, naming the cause', async () => {
  const { client } = await connectCaller();
  const message = (body: object) =>
    client.post('/chat/completions', { body }).catch((error) => error.message);
  expect(await message({ model: 'fast' })).toMatch(/^400 messages:/);
  const metadata = JSON.parse('['.repeat(40) + ']'.repeat(40));
  expect(await message({ ...say('Hi'), metadata })).toMatch(/^400 .*32 deep/);
  expect(await message(say('x'.repeat(2 ** 21)))).toHaveProperty('choices');
  expect(await message(say('x'.repeat(2 ** 23)))).toMatch(/^413 .*8388608 bytes/);
});

test('a stored secret never goes to a new address, and a deleted model keeps its spend', async () => {
  const model = await addModel('moving');
  const { agent, client } = await connectCaller({}, [model.id]);
  const change = (body: object) => belay.owner.request('PATCH', `/models/${model.id}`, body);
  const call = () => client.chat.completions.create(say('Hi', 'moving')).catch((error) => error);
  const baseUrl = `${upstream.url}/other/`;

  expect((await change({ baseUrl })).body.detail).toContain('apiKey: Must be given again');
  expect((await change({ name: 'fast' })).body.reason).toBe('name-taken');
  expect((await change({ upstreamModel: 'small-2' })).body.hasApiKey).toBe(true);
  expect((await change({ baseUrl, apiKey: null })).body.hasApiKey).toBe(false);
  await call();
  const { path, headers } = upstream.requests.at(-1)!;
  expect([path, headers.authorization]).toEqual(['/v1/other/chat/completions', undefined]);
  await change({ baseUrl: `http://127.0.0.1:${await freePort()}`, apiKey: null });
  expect((await call()).message).toContain('ECONNREFUSED');

  await belay.owner.delete(`/models/${model.id}`);
  expect((await call()).code).toBe('grant');
  expect(await spendOf(agent)).toMatchObject([{ model: { name: 'moving' }, promptTokens: 7 }]);
  const regrant = (models: string[]) =>
    belay.owner.request('PATCH', `/connections/${agent.id}`, { grant: { models } });
  expect((await regrant([model.id, fast.id])).status).toBe(200);
  expect((await regrant(['mdl_none'])).body.detail).toContain('no such id: mdl_none');
});
