import { join } from 'node:path';
import { allAnswers, type Answers, answersAt, corrected } from '../dumps/answers.js';
import { DUMP_KEYS } from '../dumps/dumps.js';
import { RELEASED_SCENES } from '../dumps/scenes.js';
import { Belay, endApps, pairs } from '../support/belay.js';
import { BELAY } from '../support/child.js';
import type { Json } from '../support/json.js';
import { buildRelease } from '../support/release.js';
import { Repository } from '../support/repository.js';
import { SERVER, type ShapeOptions } from '../support/shapes.js';
import { eventually } from '../support/wait.js';

// The last release itself, built from this repository's history, writes what this version opens.
let release: string;
beforeAll(async () => void (release = await buildRelease()), 600_000);

async function startRelease(belay: Belay, shape: ShapeOptions) {
  belay.program = release;
  await belay.prepare(DUMP_KEYS, shape);
  await admin(belay, 'migrate');
  await belay.start();
  await belay.furnish();
}

const admin = async (belay: Belay, ...args: string[]) =>
  expect(await belay.cli(['admin', ...args])).toMatchObject({ code: 0 });

/** Leaves a job, a plan and a stored change unfinished. Resolves to what sees them to their ends. */
async function leaveWorkOpen(old: Belay) {
  const repository = new Repository(old);
  const finishBuild = repository.slowTag('v2');
  const env = { MODE: 'calm' };
  const [slow, stopped] = [await old.addApp({ env }), await old.addApp({ env })];
  const built = await repository.addApp({ deploy: false });

  await old.owner.ended(
    await old.owner.patch(`/apps/${slow.id}/env`, { set: pairs({ CRASH: 'once' }) }),
  );
  await old.act(stopped, 'stop');
  await old.owner.patch(`/apps/${stopped.id}/env`, { set: pairs({ CRASH: 'yes', MODE: 'wild' }) });
  const change = await old.owner.patch(`/apps/${slow.id}/env`, {
    set: pairs({ SLOW_MS: '600000' }),
  });
  const { plan } = await (
    await old.connect({ role: 'reader' })
  ).call('request_plan', {
    environment: (await old.owner.get(`/apps/${built.id}`)).environmentId,
    steps: [
      { app: built.id, action: 'deploy', version: 'v2' },
      { app: built.id, action: 'env', set: pairs({ AFTER: 'the upgrade' }) },
    ],
  });
  await old.owner.post(`/plans/${plan.id}/apply`);
  await eventually(async () => {
    const { items } = await old.owner.get('/deployments?limit=2');
    expect(items.map(({ steps }: Json) => steps.at(-1).name)).toEqual(['building', 'verifying']);
    const [mail] = (await old.owner.get('/deliveries')).items;
    expect(mail).toMatchObject({ status: 'delivered', text: expect.stringContaining(plan.id) });
  });

  return async (belay: Belay) => {
    await belay.owner.post(`/deployments/${change.job.id}/cancel`);
    expect((await belay.owner.ended(change)).status).toBe('cancelled');
    expect((await slow.ask()).env).not.toHaveProperty('SLOW_MS');

    expect((await belay.act(stopped, 'start')).status).toBe('reverted');
    expect((await stopped.ask()).env).toMatchObject(env);

    finishBuild();
    await eventually(async () =>
      expect((await belay.owner.get(`/plans/${plan.id}`)).status).toBe('applied'),
    );
    expect((await built.ask()).env).toMatchObject({ VERSION: 'v2', AFTER: 'the upgrade' });
    expect(await belay.owner.post('/audit/verify')).toMatchObject({ intact: true });
  };
}

async function expectSameAnswers(belay: Belay, before: Answers) {
  await belay.start();
  await belay.signIn();
  expect(await answersAt(belay, Object.keys(before))).toMatchObject(corrected(before));
}

const servers = { 'the embedded database': null, ...(SERVER && { PostgreSQL: SERVER }) };

describe.each(Object.entries(servers))('on %s', (_, server) => {
  const shape = { server, replicas: 1, migrated: false };
  let old: Belay;
  let before: Answers;
  let finishWork: (belay: Belay) => Promise<void>;

  beforeEach(async () => {
    await startRelease((old = new Belay()), shape);
    for (const scene of RELEASED_SCENES) await scene(old);
    finishWork = await leaveWorkOpen(old);
    before = await allAnswers(old);
  }, 240_000);
  afterEach(() => old.close());

  test('what the release stored opens in place, and its open work is finished', async () => {
    await old.stop();
    old.program = BELAY;
    if (server) await admin(old, 'migrate');
    await expectSameAnswers(old, before);
    await finishWork(old);
  }, 240_000);

  test("the release's backup is restored, and its open work is finished", async () => {
    const backup = join(old.folder, 'backup.jsonl.gz');
    await admin(old, 'backup', backup);
    await old.stop();
    endApps(old.folder);

    const copy = new Belay();
    try {
      await copy.prepare(DUMP_KEYS, shape);
      await admin(copy, 'restore', backup);
      await expectSameAnswers(copy, before);
      await finishWork(copy);
    } finally {
      await copy.close();
    }
  }, 240_000);
});
