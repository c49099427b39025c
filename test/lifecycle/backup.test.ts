import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, watch, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Agent } from '../support/agent.js';
import { Belay, useBelay } from '../support/belay.js';
import { startBelayProcess } from '../support/child.js';
import type { SampleApp } from '../support/sample-app.js';
import { AS_SERVICES } from '../support/shapes.js';
import { eventually } from '../support/wait.js';

const KEYS = { BELAY_ENCRYPTION_KEY: 'e'.repeat(32), BELAY_INTEGRATIONS_KEY: 'i'.repeat(32) };
const SECRET = 'a "secret"\\ with\nall sorts: Привет 🧗';

const belay = useBelay(KEYS);
const copy = new Belay();
const inFolder = (name: string) => join(belay.folder, name);
const linesOf = (file: string) => gunzipSync(readFileSync(file)).toString().trimEnd().split('\n');
const restore = (file: string) => copy.cli(['admin', 'restore', file]);
const usersInCopy = () => copy.shape.sql('SELECT email FROM users');

/** Each table's rows, in no order. */
const rowsIn = (file: string) =>
  linesOf(file)
    .map((line) => JSON.parse(line))
    .flatMap(({ table, rows = [] }) => rows.map((row: unknown) => JSON.stringify([table, row])))
    .sort((one, other) => (one < other ? -1 : 1));

let app: SampleApp;
let agent: Agent;

beforeAll(async () => {
  await copy.prepare(KEYS);
  app = await belay.addApp({ env: { TOKEN: SECRET } });
  agent = await belay.connect();
  // Enough for a backup and a restore to be caught in the middle.
  await belay.withDatabase((sql) =>
    sql(`
      INSERT INTO committed_calls (call_id, organization_id, answer)
      SELECT n, 'ballast', (SELECT jsonb_agg(md5(n || '/' || part)) FROM generate_series(1, 30) AS part)
      FROM generate_series(1, 5000) AS n`),
  );
}, 180_000);
afterAll(() => copy.close());

test('a backup that is killed leaves no file that could pass for one', async () => {
  const file = inFolder('killed.gz');
  const watcher = watch(belay.folder);
  const command = startBelayProcess(['admin', 'backup', file], belay.env);
  while (!readdirSync(belay.folder).some((name) => name.endsWith('.partial')))
    await once(watcher, 'change');
  // In the embedded shape it is Belay itself that writes.
  await (AS_SERVICES ? command.end('SIGKILL') : belay.stop('SIGKILL'));
  watcher.close();

  expect(await command.exited).not.toBe(0);
  expect(existsSync(file)).toBe(false);
  await belay.start();
});

test('a backup is taken while Belay runs, holds no secret and overwrites nothing', async () => {
  const file = inFolder('backup.gz');
  expect(await belay.cli(['admin', 'backup', file])).toMatchObject({ code: 0 });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  for (const secret of ['all sorts', agent.key, ...Object.values(KEYS)])
    expect(linesOf(file).join()).not.toContain(secret);

  expect(await belay.cli(['admin', 'backup', file])).toMatchObject({
    code: 1,
    output: expect.stringContaining('overwrites nothing'),
  });
  expect(await belay.cli(['admin', 'backup', inFolder('missing/backup.gz')])).toMatchObject({
    code: 1,
    output: expect.stringContaining('ENOENT'),
  });
  expect((await agent.call('get_app', { app: app.id })).app.id).toBe(app.id);
}, 180_000);

test('a folder with no database is not backed up as an empty one', async () => {
  const elsewhere = { BELAY_DATA_DIR: inFolder('mistyped'), DATABASE_URL: undefined };
  expect(await belay.cli(['admin', 'backup', inFolder('none.gz')], elsewhere)).toMatchObject({
    code: 1,
    output: expect.stringContaining('there is no database'),
  });
});

test('a damaged backup is refused, and nothing of it is restored', async () => {
  const whole = readFileSync(inFolder('backup.gz'));
  const lines = linesOf(inFolder('backup.gz'));
  const edited = (kept: string[]) => gzipSync(`${kept.join('\n')}\n`, { level: 1 });
  const newer = lines[0]!.replace('"migrations":[', '"migrations":["Later1999999999999",');
  const cases: [Buffer, string][] = [
    [whole.subarray(0, -4), 'unexpected end of file'],
    [Buffer.from(whole).fill(0, whole.length - 8, whole.length - 4), 'incorrect data check'],
    [edited(lines.filter((line) => !line.includes('ballast'))), 'rows are missing'],
    [edited([newer]), 'A newer Belay'],
    [edited(['{}']), 'not a backup'],
  ];
  for (const [content, fault] of cases) {
    writeFileSync(inFolder('damaged.gz'), content);
    expect(await restore(inFolder('damaged.gz'))).toMatchObject({
      code: 1,
      output: expect.stringContaining(fault),
    });
  }
  expect(await usersInCopy()).toEqual([]);
}, 180_000);

test('a restore that is killed leaves the database empty', async () => {
  execFileSync('mkfifo', [inFolder('pipe')]);
  const command = startBelayProcess(['admin', 'restore', inFolder('pipe')], copy.env);
  const pipe = await open(inFolder('pipe'), 'w');
  // A pipe holds little, so once this is written most of it has been loaded.
  await pipe.writeFile(readFileSync(inFolder('backup.gz')).subarray(0, -100));
  await command.end('SIGKILL');
  await pipe.close();
  expect(await copy.shape.sql('SELECT FROM committed_calls')).toEqual([]);
});

test('a restore brings back every row as it was, and only into an empty database', async () => {
  expect(await restore(inFolder('backup.gz'))).toMatchObject({ code: 0 });
  await copy.cli(['admin', 'backup', inFolder('again.gz')]);
  expect(rowsIn(inFolder('again.gz'))).toEqual(rowsIn(inFolder('backup.gz')));
  await expect(copy.shape.sql(`INSERT INTO sessions VALUES ('a', 'b', now())`)).rejects.toThrow(
    'foreign key',
  );

  expect(await restore(inFolder('backup.gz'))).toMatchObject({
    code: 1,
    output: expect.stringContaining('overwrites nothing'),
  });
});

test('Belay carries on from the copy: its apps, secrets, keys and audit chain', async () => {
  await belay.act(app, 'stop');
  await belay.stop();
  await copy.start();
  await copy.signIn();

  await eventually(async () => expect((await app.ask()).env.TOKEN).toBe(SECRET));
  const sameAgent = new Agent(() => copy.nextUrl(), agent.id, agent.key);
  const job = await sameAgent.ended(await sameAgent.call('restart_app', { app: app.id }));
  expect(job.status).toBe('succeeded');
  expect(await copy.owner.post('/audit/verify')).toMatchObject({ intact: true });
}, 180_000);
