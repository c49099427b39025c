import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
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
