import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { Repository } from '../support/repository.js';

const belay = useBelay();

const fieldOf = async (path: string, name: string) =>
  (await belay.owner.get(path)).items.map((item: Json) => item[name]);

test('an env change says what holds now, on whichever page it is', async () => {
  const { owner } = belay;
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  const changes = `/apps/${app.id}/env/changes`;
  for (const set of [
    pairs({ POOL: '1' }),
    pairs({ POOL: '2' }),
    pairs({ POOL: '3', CRASH: 'yes' }),
  ])
    await agent.ended(await agent.call('set_env_vars', { app: app.id, set }));
  await owner.ended(await owner.post(`${changes}/2/undo`));
  expect(await fieldOf(`${changes}?cursor=4`, 'status')).toEqual(['reverted', 'undone', 'current']);

  await owner.ended(await owner.patch(`/apps/${app.id}/env`, { set: pairs({ NEEDS: 'POOL' }) }));
  expect((await owner.ended(await owner.post(`${changes}/1/undo`))).status).toBe('reverted');
  expect((await app.ask()).env.POOL).toBe('1');
  expect(await fieldOf(`${changes}?cursor=2`, 'status')).toEqual(['current']);
  expect(await fieldOf(`${changes}?limit=2`, 'status')).toEqual(['current', 'reverted']);
});

test('one call undoes what an agent did to an app since a time', async () => {
  const { owner } = belay;
  const repository = new Repository(belay);
  repository.tag('v2');
  const [app, agent] = await Promise.all([repository.addApp(), belay.connect()]);
  const act = async (tool: string, args: object) =>
    agent.ended(await agent.call(tool, { app: app.id, ...args }));
  await act('set_env_vars', { set: pairs({ POOL: 'before' }) });
  const { createdAt: since } = await act('deploy_app', { version: 'v2' });
  await act('set_env_vars', { set: pairs({ POOL: '1', MODE: 'fast' }) });
  await act('set_env_vars', { set: pairs({ POOL: '2' }) });

  const undo = (more = {}) =>
    owner.request('POST', `/apps/${app.id}/undo`, { connection: agent.id, since, ...more });
  const planned = { set: ['POOL'], removed: ['MODE'], action: 'rollback', version: 'v1' };
  expect((await undo({ dryRun: true })).body).toEqual({ ...planned, leftOut: [] });
  expect((await undo({ connection: 'con_1' })).status).toBe(404);
  expect((await app.ask()).env).toMatchObject({ POOL: '2', VERSION: 'v2' });

  const { body } = await undo({ note: 'It guessed' });
  expect(await owner.ended(body)).toMatchObject({ status: 'succeeded', note: 'It guessed' });
  const { env } = await app.ask();
  expect([env.POOL, env.MODE, env.VERSION]).toEqual(['before', undefined, 'v1']);
  expect((await owner.get(`/apps/${app.id}/env/changes`)).items).toMatchObject([
    { kind: 'undo', status: 'current', undoesAll: [2, 3] },
    { status: 'undone' },
    { status: 'undone' },
    { status: 'current' },
  ]);
  expect((await undo()).body.reason).toBe('wrong-state');
});

test('history is searched by app and by actor, and shows a hold', async () => {
  const { owner } = belay;
  const [till, old] = [await belay.addApp({ name: 'till' }), await belay.addApp({ name: 'old' })];
  const agent = await belay.connect({ agent: 'Cursor', name: 'desk' });
  const restart = await agent.ended(await agent.call('restart_app', { app: till.id }));
  const hold = await belay.act(till, 'stop', { hold: true });
  await owner.patch(`/apps/${old.id}`, { name: 'basket' });
  await owner.ended(await owner.delete(`/apps/${old.id}`));

  const found = (query: string) => fieldOf(`/deployments?${query}`, 'kind');
  expect(await found('search=production/TILL')).toEqual(['stop', 'restart', 'deploy']);
  expect(await found('search=shop/production/basket')).toEqual(['delete', 'deploy']);
  expect(await found('search="Cursor" (desk)')).toEqual(['restart']);
  expect(await found(`search=till&actor=${agent.id}`)).toEqual(['restart']);
  expect(await found(`search=till&actor=${hold.actor.id}`)).toEqual(['stop', 'deploy']);
  expect(await fieldOf('/deployments?search=on hold', 'hold')).toEqual([true]);

  expect(await fieldOf('/changes?search=cursor', 'job')).toMatchObject([{ id: restart.id }]);
  expect(await fieldOf('/changes?search=till', 'job')).toMatchObject([{ hold: true }, {}, {}]);
});

test('a process says that it runs with its old settings, until a job starts it anew', async () => {
  const { owner } = belay;
  const app = await belay.addApp();
  const { command } = app.runtime;
  const save = async (changes: object) =>
    (await owner.patch(`/apps/${app.id}`, { runtime: { ...app.runtime, ...changes } })).outdated;
  const longer = { command: [...command, '--feed=https://example.com/?token=abc'] };

  expect(await save({ deadlineSeconds: 99 })).toBeUndefined();
  expect(await save(longer)).toEqual({ command, settings: ['command'] });
  expect(await save({})).toBeUndefined();
  await save(longer);
  await belay.act(app, 'restart');
  expect((await owner.get(`/apps/${app.id}`)).outdated).toBeUndefined();

  await save({});
  const restricted = await belay.addMember('restricted');
  expect((await restricted.request('GET', `/apps/${app.id}`)).body.outdated.command).toEqual([
    ...command,
    expect.not.stringContaining('token=abc'),
  ]);
});

test('the version that a rollback returns to is known before it', async () => {
  const repository = new Repository(belay);
  repository.tag('v2');
  const app = await repository.addApp();
  const target = async () => (await belay.owner.get(`/apps/${app.id}/rollback`)).target;
  expect(await target()).toBeNull();

  const [toJob] = await fieldOf(`/apps/${app.id}/deployments`, 'id');
  await belay.act(app, 'deploy', { version: 'v2' });
  expect(await target()).toEqual({ version: 'v1', toJob });
  expect((await belay.act(app, 'rollback')).version).toBe('v1');
});

test('the command line says that old settings still run, and shows a hold', async () => {
  const app = await belay.addApp();
  const { key: BELAY_TOKEN } = await belay.owner.post('/personal-keys');
  const printed = async (...args: string[]) => (await belay.cli(args, { BELAY_TOKEN })).output;
  const apps = [{ name: app.name, runtime: { ...app.runtime, cwd: belay.folder } }];
  const file = join(belay.folder, 'belay.yaml');
  writeFileSync(
    file,
    stringify({ projects: [{ name: 'shop', environments: [{ name: 'production', apps }] }] }),
  );
  expect(await printed('apply', '-f', file)).toContain('runs with its old settings');

  await belay.act(app, 'stop', { hold: true });
  expect(await printed('history', app.id)).toContain('stop, hold');
});
