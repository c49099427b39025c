import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { AppFolder } from '../../apps/operations/src/runtimes/process/keeper/folder.js';
import { identify } from '../../apps/operations/src/runtimes/process/keeper/identity.js';
import type { Agent } from '../support/agent.js';
import { NO_BUDGETS, pairs, useBelay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { Repository } from '../support/repository.js';
import { eventually } from '../support/wait.js';

const belay = useBelay();

async function given(
  options: Parameters<Repository['addApp']>[0] = {},
  repository = new Repository(belay),
) {
  const app = await repository.addApp(options);
  const agent = await belay.connect({
    role: 'deployer',
    limits: { ...NO_BUDGETS, changesPerHour: 100 },
  });
  const call = (tool: string, args = {}) => agent.call(tool, { app: app.id, ...args });
  return {
    repository,
    app,
    agent,
    call,
    deploy: async (version: string) => agent.ended(await call('deploy_app', { version })),
    running: async () => (await app.ask()).env.VERSION,
  };
}

const logsOf = async (agent: Agent, { id }: Json): Promise<string> =>
  (await agent.call('get_deployment_logs', { id })).logs;

/** Waits until a job's build runs, and returns that process's id. */
const builderOf = (agent: Agent, { job }: Json) =>
  eventually(async () => Number(/building as (\d+)/.exec(await logsOf(agent, job))![1]));

const ends = (pid: number) => eventually(() => expect(identify(pid)).toBeUndefined());

test('a deployer ships a tag from a private repository, and reads its build with the secrets masked', async () => {
  const [password, token] = ['p@ss/word-of-git', 'npm-build-token'];
  const repository = new Repository(belay);
  const header = btoa(`ci:${password}`);
  repository.tag('v2', { BUILD_SAYS: `fetching with ${password} and ${header}` });
  const host = await repository.serve(`ci:${password}`);
  const address = `http://ci:${encodeURIComponent(password)}@${host}/`;
  const { app, agent, call, deploy } = await given(
    { repository: address, env: { OWN: 'for-the-app' } },
    repository,
  );
  expect(
    await belay.owner.patch(`/apps/${app.id}/build`, { set: pairs({ TOKEN: token }) }),
  ).toEqual({ arguments: ['TOKEN'], hasCredentials: true });

  const job = await deploy('v2');
  expect(job).toMatchObject({ status: 'succeeded', version: 'v2' });
  expect(job.steps.map(({ name }: Json) => name)).toEqual([
    'queued',
    'building',
    'applying',
    'verifying',
  ]);
  const { env } = await app.ask();
  expect([env.VERSION, env.TOKEN]).toEqual(['v2', undefined]);
  expect((await call('get_app')).app).toMatchObject({
    version: 'v2',
    artifact: repository.git('rev-parse', 'HEAD'),
  });

  const [build = '', rollout] = (await logsOf(agent, job)).split('Built.');
  expect(build).toContain('"TOKEN":"••••••"');
  expect(build).toContain('fetching with ••••••(repository) and ••••••');
  expect(build).not.toMatch(/OWN|BELAY_/);
  expect(rollout).toContain('starting with');

  const view = await belay.owner.get(`/apps/${app.id}`);
  expect(view.runtime.repository).toBe(`http://${host}/`);
  expect([...agent.heard, JSON.stringify(view), belay.log].join()).not.toMatch(
    /word-of-git|npm-build/,
  );
  const inConfig = [
    '-r',
    '--include=config',
    'word-of-git',
    AppFolder.of(belay.folder, app.id).path,
  ];
  expect(spawnSync('grep', inConfig).status).toBe(1);

  // They stay behind when the app is given another repository.
  const elsewhere = `http://${await repository.serve(`ci:${password}`)}/`;
  await belay.owner.patch(`/apps/${app.id}`, {
    runtime: { ...view.runtime, repository: elsewhere },
  });
  expect(await deploy('v1')).toMatchObject({
    status: 'failed',
    cause: { kind: 'checkout-failed' },
  });
});

test('a build that fails or falls silent never touches the app, and a version that crashes is reverted', async () => {
  const { repository, app, agent, deploy, running } = await given({
    runtime: { deadlineSeconds: 8 },
  });
  repository.tag('broken', { BUILD_FAILS: '1', BUILD_SAYS: 'error: no such module' });
  repository.slowTag('silent');
  repository.tag('crashing', { CRASH: 'yes' });

  const broken = await deploy('broken');
  expect(broken).toMatchObject({ status: 'failed', cause: { kind: 'build-failed', exitCode: 7 } });
  expect(await logsOf(agent, broken)).toContain('error: no such module');
  expect((await deploy('silent')).cause.detail).toContain('wrote nothing for 8 seconds');
  expect(app.starts()).toHaveLength(1);
  expect(readdirSync(AppFolder.of(belay.folder, app.id).releases)).toHaveLength(1);

  expect(await deploy('crashing')).toMatchObject({ status: 'reverted', cause: { exitCode: 3 } });
  expect(await running()).toBe('v1');
  expect(await belay.owner.get(`/apps/${app.id}`)).toMatchObject({
    version: 'v1',
    health: 'healthy',
  });
});

test('a first deploy that fails to build leaves the app not deployed', async () => {
  const { repository, call, deploy } = await given({ deploy: false });
  repository.tag('broken', { BUILD_FAILS: '1' });
  expect((await deploy('broken')).status).toBe('failed');
  expect((await call('get_app')).app).toMatchObject({ state: 'not_deployed', version: null });
  expect((await call('diagnose_app')).nextStep).toContain('deploy_app');
});

test('a version is a branch, a tag or a commit on one, and nothing else', async () => {
  const { repository, app, call, deploy, running } = await given();
  const onMain = repository.commit('on-main');
  repository.git('switch', '--create', 'feature/x');
  repository.commit('on-branch');
  repository.git('switch', '--detach');
  const stranger = repository.commit('pull-request');
  repository.git('update-ref', 'refs/pull/1/head', stranger);
  repository.git('switch', 'main');

  for (const version of [
    '--upload-pack=id',
    '../x',
    '/etc',
    'refs/pull/1/head',
    'HEAD',
    'v1~1',
    'v1; id',
    'https://example.com/r',
  ]) {
    expect([version, (await call('deploy_app', { version })).reason]).toEqual([
      version,
      'version-invalid',
    ]);
  }
  for (const version of ['pull/1/head', stranger, `v1-1-g${onMain.slice(0, 9)}`]) {
    expect([version, (await deploy(version)).cause?.kind]).toEqual([version, 'checkout-failed']);
  }
  expect(app.starts()).toHaveLength(1);

  await deploy('feature/x');
  expect(await running()).toBe('on-branch');
  repository.tag('@shop/web@1.2.0');
  repository.git('switch', '--create', '#41-fix($HOME);x');
  repository.commit('on-41');
  await deploy('@shop/web@1.2.0');
  expect(await running()).toBe('@shop/web@1.2.0');
  await deploy('#41-fix($HOME);x');
  expect(await running()).toBe('on-41');
  await deploy(onMain.slice(0, 9));
  expect(await running()).toBe('on-main');
});

test('during a build the app is busy, and a cancel or a stop ends the build', async () => {
  const { repository, app, agent, call } = await given();
  repository.slowTag('slow');
  const answer = await call('deploy_app', { version: 'slow' });
  const builder = await builderOf(agent, answer);
  expect(await call('restart_app')).toMatchObject({
    reason: 'busy',
    message: expect.stringContaining('"building"'),
  });
  expect(await call('deploy_app', { version: 'slow' })).toMatchObject({
    repeat: true,
    job: { id: answer.job.id },
  });

  const { id } = answer.job;
  const other = await belay.connect();
  expect((await other.call('cancel_deployment', { id })).reason).toBe('permission');
  expect(await agent.call('cancel_deployment', { id })).toMatchObject({
    repeat: false,
    job: { status: 'cancelled' },
  });
  expect((await agent.call('cancel_deployment', { id })).repeat).toBe(true);
  await ends(builder);
  expect(app.starts()).toHaveLength(1);

  const second = await other.call('deploy_app', { app: app.id, version: 'slow' });
  const secondBuilder = await builderOf(other, second);
  expect((await belay.act(app, 'stop')).status).toBe('succeeded');
  await ends(secondBuilder);
  expect((await other.call('cancel_deployment', { id: second.job.id })).message).toContain(
    'too late',
  );
  expect(await belay.act(app, 'start')).toMatchObject({ status: 'succeeded', version: 'v1' });
});

test("a cancel, and a person's rollback, put back what ran while a new version is being verified", async () => {
  const { repository, app, agent, call, running } = await given();
  for (const version of ['a', 'b']) repository.tag(version, { UNHEALTHY: '1' });
  const verifying = async (version: string) => {
    const answer = await call('deploy_app', { version });
    await eventually(async () => expect(await running()).toBe(version));
    return answer;
  };

  const first = await verifying('a');
  await agent.call('cancel_deployment', { id: first.job.id });
  expect((await agent.ended(first)).status).toBe('cancelled');
  expect(await running()).toBe('v1');

  const second = await verifying('b');
  expect((await call('rollback_app')).reason).toBe('busy');
  expect(await belay.act(app, 'rollback')).toMatchObject({ status: 'succeeded', version: 'v1' });
  expect((await agent.ended(second)).status).toBe('cancelled');
  expect(await running()).toBe('v1');
});

test("a person's rollback during a bad job keeps the way back to what ran before both", async () => {
  const { repository, app, deploy } = await given();
  repository.tag('v2', { SINCE_V2: 'yes' });
  await deploy('v2');
  const operator = await belay.connect();
  // With this, v2 is down but does not crash, so its job stays open. v1 crashes.
  const bad = await operator.call('set_env_vars', {
    app: app.id,
    set: pairs({ UNHEALTHY: '1', NEEDS: 'SINCE_V2' }),
  });
  await eventually(async () =>
    expect((await belay.owner.get(`/apps/${app.id}`)).health).toBe('down'),
  );

  expect((await belay.act(app, 'rollback')).status).toBe('reverted');
  expect((await operator.ended(bad)).status).toBe('cancelled');
  const { env } = await app.ask();
  expect([env.VERSION, env.UNHEALTHY]).toEqual(['v2', undefined]);
});

test('a rollback runs the very build that ran, with the env vars of now, and goes further each time', async () => {
  const { repository, app, agent, call, deploy } = await given();
  expect((await call('rollback_app')).message).toContain('nothing to roll back to');
  repository.commit('second');
  const second = await deploy('main');
  const { BUILT_BY } = (await app.ask()).env;
  repository.commit('third');
  await belay.act(app, 'deploy', { version: 'main' });
  await belay.owner.ended(
    await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ MODE: 'new' }) }),
  );

  expect((await agent.ended(await call('rollback_app'))).kind).toBe('rollback');
  expect((await app.ask()).env).toMatchObject({ VERSION: 'second', BUILT_BY, MODE: 'new' });
  await belay.act(app, 'rollback');
  expect((await app.ask()).env.VERSION).toBe('v1');
  await agent.ended(await call('rollback_app', { toJob: second.id }));
  expect((await app.ask()).env.VERSION).toBe('second');
});

test('old builds are pruned, and a rollback to one builds its commit again', async () => {
  const { repository, app, running } = await given({ runtime: { settleSeconds: 0 } });
  const { job } = await belay.owner.get(`/apps/${app.id}`);
  repository.commit('moved');
  repository.git('tag', '--force', 'v1');
  for (let count = 0; count < 4; count++) await belay.act(app, 'deploy', { version: 'main' });
  expect(readdirSync(AppFolder.of(belay.folder, app.id).releases)).toHaveLength(4);

  expect((await belay.act(app, 'rollback', { toJob: job.id })).status).toBe('succeeded');
  expect(await running()).toBe('v1');
});

test('`belay deploy` and `belay rollback` wait, and exit as the job ended', async () => {
  const { repository, app, running } = await given();
  repository.tag('v2');
  const { key: BELAY_TOKEN } = await belay.owner.post('/personal-keys');
  const cli = (...args: string[]) => belay.cli([...args, '--wait'], { BELAY_TOKEN });

  expect(await cli('deploy', app.name, 'v2')).toMatchObject({
    code: 0,
    output: expect.stringContaining('building…'),
  });
  expect(await running()).toBe('v2');
  expect((await cli('deploy', app.name, 'v3')).code).toBe(1);
  expect((await cli('rollback', app.name)).code).toBe(0);
  expect(await running()).toBe('v1');
});

test('kill -9 ends a build along with Belay, and the deploy then ends once', async () => {
  const { repository, app, agent, call, running } = await given();
  const finish = repository.slowTag('slow');
  const answer = await call('deploy_app', { version: 'slow' });
  const builder = await builderOf(agent, answer);
  await belay.stop('SIGKILL', 'operations');
  await ends(builder);

  await belay.start();
  finish();
  expect((await agent.ended(answer)).status).toBe('succeeded');
  expect([await running(), app.starts().length]).toEqual(['slow', 2]);
}, 240_000);
