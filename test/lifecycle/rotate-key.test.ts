import { once } from 'node:events';
import { readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import OpenAI from 'openai';
import { Webhook } from 'standardwebhooks';
import { pairs, useBelay } from '../support/belay.js';
import { startBelayProcess } from '../support/child.js';
import type { Json } from '../support/json.js';
import { useReceiver } from '../support/receiver.js';
import { AS_SERVICES } from '../support/shapes.js';
import { useUpstream } from '../support/upstream.js';
import { eventually } from '../support/wait.js';

const SETTINGS = { encryption: 'BELAY_ENCRYPTION_KEY', integrations: 'BELAY_INTEGRATIONS_KEY' };

const SECRET = 'sealed-before';

const upstream = useUpstream();
const belay = useBelay();
const receiver = useReceiver();
let app: { id: string };
let channel: Json;
let plan: Json;
let check: Json;
let caller: OpenAI;

beforeAll(async () => {
  app = await belay.addApp({ env: { TOKEN: SECRET }, deploy: false });
  channel = await belay.owner.post('/channels', {
    kind: 'webhook',
    name: 'a',
    url: receiver.url,
    events: ['connection.frozen'],
  });
  check = await belay.owner.post(`/apps/${app.id}/checks`, {
    kind: 'uptime',
    name: 'a',
    url: receiver.url,
    keyword: SECRET,
  });
  ({ plan } = await (
    await belay.connect()
  ).call('request_plan', {
    environment: belay.environment.id,
    steps: [{ app: app.id, action: 'env', set: pairs({ OTHER: SECRET }) }],
  }));
  const model = await belay.owner.post('/models', {
    name: 'fast',
    baseUrl: upstream.url,
    apiKey: SECRET,
  });
  const { key } = await belay.connect({ role: 'caller', grant: { models: [model.id] } });
  caller = new OpenAI({ baseURL: `${belay.url}/v1`, apiKey: key });
});

const generated = () => JSON.parse(readFileSync(join(belay.folder, 'keys.json'), 'utf8'));
const keyIn = (setting: string): string =>
  belay.env[setting] ??
  belay.shape.replicas.find(({ env }) => env[setting])?.env[setting] ??
  generated()[setting];

const rotate = (name: string, env = {}) => belay.cli(['admin', 'rotate-key', name], env);

async function expectAllToOpen() {
  await belay.start();
  expect((await belay.owner.post(`/apps/${app.id}/env/TOKEN/reveal`)).value).toBe(SECRET);
  expect((await belay.owner.get(`/plans/${plan.id}`)).steps[0].values[0].value).toBe(SECRET);
  // A check is sealed whole, so changing it opens it.
  await belay.owner.patch(`/checks/${check.id}`, { timeoutSeconds: 5 });
  await caller.chat.completions.create({
    model: 'fast',
    messages: [{ role: 'user', content: 'Hi' }],
  });
  expect(upstream.requests.pop()?.headers.authorization).toBe(`Bearer ${SECRET}`);
  expect(await belay.owner.post('/audit/verify')).toMatchObject({ intact: true });
  receiver.requests.length = 0;
  await belay.owner.post(`/channels/${channel.id}/test`);
  await eventually(() => expect(receiver.requests).toHaveLength(1));
  const { body, headers } = receiver.requests[0]!;
  new Webhook(channel.secret).verify(body, headers as Record<string, string>);
  await belay.stop();
}

async function expectRefused(name: string, setting: string, key: string) {
  expect(await rotate(name, { [setting]: key, BELAY_NEW_KEY: 'x'.repeat(32) })).toMatchObject({
    code: 1,
    output: expect.stringContaining(`${setting}: is not the key`),
  });
}

if (!AS_SERVICES) {
  test('generated keys are replaced in their file, and the old ones retired', async () => {
    await belay.stop();
    const old = generated();
    for (const [name, setting] of Object.entries(SETTINGS)) {
      expect(await rotate(name)).toMatchObject({ code: 0 });
      await expectRefused(name, setting, old[setting]);
    }
    await expectAllToOpen();
  }, 180_000);

  test('a rotation that is killed while it writes the file locks nobody out', async () => {
    const watcher = watch(belay.folder);
    const command = startBelayProcess(['admin', 'rotate-key', 'encryption'], belay.env);
    while (!String((await once(watcher, 'change'))[1]).startsWith('keys.json'));
    await command.end('SIGKILL');
    watcher.close();
    await expectAllToOpen();
  });
}

test('given keys both work until the new one is first used', async () => {
  await belay.stop('SIGTERM', 'up');
  const rotations = Object.entries(SETTINGS).map(([name, setting]) => ({
    name,
    setting,
    old: keyIn(setting),
    next: `the next key for ${name}, which is long enough`,
  }));
  for (const { name, setting, old, next } of rotations) {
    const { code, output } = await rotate(name, { [setting]: old, BELAY_NEW_KEY: next });
    expect([code, output.includes(next), output.includes(old)]).toEqual([0, false, false]);
  }
  await belay.stop();
  await expectAllToOpen();

  for (const { setting, next } of rotations) belay.env[setting] = next;
  await expectAllToOpen();
  for (const { name, setting, old } of rotations) await expectRefused(name, setting, old);
  expect(
    await belay.shape.sql(`SELECT DISTINCT target FROM audit WHERE tool = 'rotate_key'`),
  ).toHaveLength(2);
}, 240_000);

test('a new key that is missing, short or the same is named', async () => {
  for (const BELAY_NEW_KEY of [undefined, 'short', keyIn(SETTINGS.encryption)]) {
    expect(await rotate('encryption', { BELAY_NEW_KEY })).toMatchObject({
      code: 1,
      output: expect.stringContaining('BELAY_NEW_KEY: must'),
    });
  }
});
