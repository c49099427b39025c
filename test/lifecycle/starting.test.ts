import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from '../support/agent.js';
import { endApps, OWNER, pairs } from '../support/belay.js';
import { type Child, runBelay, startBelayProcess } from '../support/child.js';
import type { Json } from '../support/json.js';
import { Person } from '../support/person.js';
import { freePort } from '../support/ports.js';
import { eventually } from '../support/wait.js';

const folder = mkdtempSync(join(tmpdir(), 'belay-first-'));
const BELAY_DATA_DIR = join(folder, 'data');
const started: Child[] = [];
let port: number;
const url = () => `http://127.0.0.1:${port}`;

async function up(...args: string[]) {
  const child = startBelayProcess(['up', ...args], { BELAY_DATA_DIR, BELAY_PORT: String(port) });
  started.push(child);
  await eventually(() => expect(child.output).toContain(`Belay is running at ${url()}`), 80);
  return child;
}

beforeAll(async () => void (port = await freePort()));
afterAll(async () => {
  await Promise.all(started.map((child) => child.end('SIGKILL')));
  endApps(BELAY_DATA_DIR);
  rmSync(folder, { recursive: true, maxRetries: 5 });
});

test("a first start prints a line that connects an agent, which repairs the demo's broken app", async () => {
  const child = await up('--demo');
  const { output } = child;
  const [, address, key] =
    /claude mcp add --transport http belay (\S+) --header "Authorization: Bearer (\S+)"/.exec(
      output,
    )!;
  expect(address).toBe(`${url()}/mcp`);
  const agent = new Agent(url, '', key!);
  const owner = await new Person(url).signIn(
    /Owner: +(\S+)/.exec(output)![1]!,
    /Password: +(\S+)/.exec(output)![1]!,
  );
  await Promise.all((await owner.get('/apps')).items.map((app: Json) => owner.ended(app)));

  expect((await agent.call('whoami')).role).toBe('maintainer');
  const { items } = await agent.call('list_apps');
  expect(items.map(({ name, health }: Json) => `${name} ${health}`)).toEqual([
    'ledger healthy',
    'checkout down',
    'worker healthy',
    'storefront healthy',
  ]);
  const { evidence } = await agent.call('diagnose_app', { app: 'checkout' });
  expect(evidence.logs).toContain('{"apiKey":"••••••"}');
  const [, name, value] = /env var (\w+) .* such as (\w+)/.exec(evidence.logs)!;
  expect(
    (
      await agent.ended(
        await agent.call('set_env_vars', { app: 'checkout', set: pairs({ [name!]: value! }) }),
      )
    ).status,
  ).toBe('succeeded');

  const deploy = async (version: string) =>
    agent.ended(await agent.call('deploy_app', { app: 'storefront', version }));
  expect((await deploy('v1.1.0')).status).toBe('succeeded');
  expect((await agent.call('restart_app', { app: 'ledger' })).reason).toBe('approval-required');

  // With no mail server, the mail about the failed first deploy is kept for people to read.
  await eventually(async () =>
    expect((await owner.get('/deliveries')).items).toContainEqual(
      expect.objectContaining({ status: 'kept', type: 'job.failed' }),
    ),
  );
  expect(child.output).toBe(output);
  expect(output).toMatch(/^\nBelay is running/);
  expect(readFileSync(join(BELAY_DATA_DIR, 'belay.log'), 'utf8')).toContain('"msg":"A job ended"');
  expect((await agent.call('list_incidents')).checks.total).toBe(2);
  expect((await owner.get('/wallet')).balances).toEqual([{ currency: 'EUR', amount: 99_100 }]);
  expect(statSync(join(BELAY_DATA_DIR, 'keys.json')).mode & 0o777).toBe(0o600);
}, 180_000);

test('a second Belay on the same folder is refused, and so is a wrong key', async () => {
  const env = { BELAY_DATA_DIR, BELAY_PORT: String(await freePort()) };
  expect(await runBelay(['up'], env)).toMatchObject({
    code: 1,
    output: expect.stringContaining('another Belay is using'),
  });
  expect(await started[0]!.end('SIGINT')).toBe(0);

  const wrong = await runBelay(['up'], { ...env, BELAY_ENCRYPTION_KEY: 'w'.repeat(32) });
  expect(wrong).toMatchObject({
    code: 1,
    output: expect.stringContaining('BELAY_ENCRYPTION_KEY: is not the key'),
  });
});

test('a later start shows neither the password nor a key', async () => {
  expect((await up()).output).not.toMatch(/Password|belay_ak_/);
});

test('the owner can sign in as soon as a first start is ready', async () => {
  const BELAY_PORT = String(await freePort());
  const first = `http://127.0.0.1:${BELAY_PORT}`;
  started.push(
    startBelayProcess(['up'], {
      BELAY_DATA_DIR: join(folder, 'ready'),
      BELAY_PORT,
      BELAY_OWNER_EMAIL: OWNER.email,
      BELAY_OWNER_PASSWORD: OWNER.password,
    }),
  );
  // Asked far more often than `eventually` would, since an owner is made in a moment.
  while (!(await fetch(`${first}/readyz`).catch(() => undefined))?.ok) await sleep(10);
  expect((await new Person(() => first).request('POST', '/session', OWNER)).status).toBe(200);
}, 120_000);

test('each bad or missing setting is named, and none is quoted', async () => {
  const bad = {
    BELAY_PORT: 'eighty',
    DATABASE_URL: 'mysql://u:hunter2@h/d',
    BELAY_ENCRYPTION_KEY: 'hunter2',
    BELAY_PUBLIC_URL: 'belay.example.com',
    BELAY_OPERATIONS_ADDRESS: 'host',
  };
  const { code, output } = await runBelay(['up'], { ...bad, BELAY_DATA_DIR });
  expect([code, output.match(/(?<=^belay: )\w+/gm)?.sort()]).toEqual([1, Object.keys(bad).sort()]);
  expect(output).not.toContain('hunter2');
  expect((await runBelay(['serve', 'notifier'], {})).output.match(/\w+(?=: must be set)/g)).toEqual(
    ['DATABASE_URL', 'REDIS_URL', 'BELAY_INTEGRATIONS_KEY'],
  );
});
