import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { containerPatch, givenRepairable, patch } from './support/repairs.js';
import { useSite } from './support/site.js';

const site = useSite();
const { belay } = site;

test("an agent's changes to a workload are undone one by one, and all at once", async () => {
  const { owner } = belay;
  const web = await site.addApp({ idle: true, env: { POOL: 'from the manifest' } });
  const agent = await belay.connect();
  const run = async (tool: string, args: object) =>
    agent.ended(await agent.call(tool, { app: web.id, ...args }));
  const container = async () => (await web.live()).spec.template.spec.containers[0];
  const { image, env } = await container();

  await run('set_env_vars', { set: pairs({ POOL: 'first', MODE: 'fast' }) });
  const { envVersion } = await run('set_env_vars', { set: pairs({ POOL: 'second' }) });
  await run('deploy_app', { version: '2' });
  await owner.ended(await owner.post(`/apps/${web.id}/env/changes/${envVersion}/undo`));

  const undo = await owner.post(`/apps/${web.id}/undo`, { connection: agent.id, since: '1h' });
  expect(undo).toMatchObject({ set: ['POOL'], removed: ['MODE'], action: 'rollback', leftOut: [] });
  expect((await owner.ended(undo)).status).toBe('succeeded');
  expect(await container()).toMatchObject({ image, env });
  const { items } = await owner.get(`/apps/${web.id}/env/changes`);
  expect(items.map(({ kind, status }: Json) => `${kind} ${status}`)).toEqual([
    'undo current',
    'undo replaced',
    'change undone',
    'change undone',
    'import current',
  ]);
});

const LIMITED = {
  edit: (_: Json, container: Json) => (container.resources = { limits: { memory: '128Mi' } }),
};

test("an agent's repairs go back with its version and its variables, and it cannot restore again", async () => {
  const { web, agent, run, call, outside, container } = await givenRepairable(site, LIMITED);
  const { key } = await belay.owner.post('/personal-keys');
  const undo = async (flag: string) => {
    const args = ['undo', web.id, '--connection', agent.id, '--since', '1h', flag];
    return (await belay.cli(args, { BELAY_TOKEN: key })).output;
  };
  const pool = () => site.kubectl('get', 'configmap', web.name, '-o=jsonpath={.data.POOL}');
  const before = await outside('patch', 'configmap', web.name, ...patch({ data: { POOL: '20' } }));
  await outside('set', 'env', web.reference, 'TIER=gold');
  const theirs = await container();

  for (const [tool, args] of [
    ['restore_app', { before }],
    ['scale_app', { replicas: 3 }],
    ['resize_app', { memoryLimit: '256Mi' }],
    ['deploy_app', { version: '2' }],
    ['set_env_vars', { set: pairs({ MODE: 'fast' }) }],
  ] as const)
    expect(await run(tool, args)).toMatchObject({ status: 'succeeded' });

  expect(await undo('--dry-run')).toMatch(/Removes MODE.*Runs 1 again.*- 256Mi\n\+ 128Mi/s);
  expect(await pool()).toBe('10');
  expect(await undo('--wait')).toContain('succeeded');
  expect([await container(), await pool()]).toEqual([theirs, '20']);
  expect(await web.pods()).toHaveLength(2);
  expect(await belay.owner.get(`/apps/${web.id}`)).toMatchObject({
    version: '1',
    job: { kind: 'undo' },
  });

  expect(await undo('--wait')).toContain('no change to the app since then');
  expect(await call('restore_app', { before, dryRun: true })).toMatchObject({
    reason: 'wrong-state',
  });
});

test('an undo that breaks the app is reverted whole, and a stopped app is started first', async () => {
  const { web, agent, run, outside, container } = await givenRepairable(site);
  const undo = () =>
    belay.owner.post(`/apps/${web.id}/undo`, { connection: agent.id, since: '1h' });
  const before = await outside(
    'patch',
    web.reference,
    ...containerPatch({ image: 'idle.test/app:crash' }),
  );
  await run('restore_app', { before });
  await run('scale_app', { replicas: 3 });
  await run('stop_app');

  const first = await undo();
  expect(first).toMatchObject({
    action: 'start',
    leftOut: [expect.any(String), expect.any(String)],
  });
  await belay.owner.ended(first);
  await run('set_env_vars', { set: pairs({ MODE: 'fast' }) });
  const working = await container();

  expect(await belay.owner.ended(await undo())).toMatchObject({ kind: 'undo', status: 'reverted' });
  const names = ({ env }: Json) => env.map(({ name }: Json) => name);
  const after = await container();
  expect([after.image, names(after)]).toEqual([working.image, names(working)]);
  expect((await web.live()).spec.replicas).toBe(3);
  expect((await belay.owner.get(`/apps/${web.id}`)).version).toBe('1');
});
