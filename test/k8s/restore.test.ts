import { pairs } from '../support/belay.js';
import { eventually } from '../support/wait.js';
import { objects } from './support/cluster.js';
import { secret } from './support/manifests.js';
import { containerPatch, givenRepairable, patch } from './support/repairs.js';
import { useSite } from './support/site.js';

const site = useSite();
const { belay } = site;
const given = givenRepairable.bind(undefined, site);

describe('a restore', () => {
  test.each(['Deployment', 'StatefulSet'] as const)(
    'of a %s undoes a bad upgrade, as one change of its own, and Belay then goes on from there',
    async (kind) => {
      const { web, agent, call, run, outside, changes, container, configMap, service } =
        await given({ kind, env: { MODE: 'calm' } });
      const good = await container();
      const before = await outside(
        'patch',
        'configmap',
        web.name,
        ...patch({ data: { POOL: 'bad-7f3a' } }),
      );
      await outside('delete', 'service', web.name);
      await outside(
        'patch',
        web.reference,
        ...containerPatch({ image: 'idle.test/app:crash', env: pairs({ MODE: 'wild-9c2e' }) }),
      );
      await web.shows({ health: 'degraded' });

      const { next } = await call('diagnose_app');
      expect(next).toEqual({ tool: 'restore_app', arguments: { app: web.id, before } });
      const trial = await call('restore_app', { before, dryRun: true });
      expect(trial).toMatchObject({ dryRun: true, replacesPods: true });
      expect(trial.differences).toHaveLength(4);
      expect(JSON.stringify(trial)).not.toMatch(/bad-7f3a|wild-9c2e|calm/);
      expect((await container()).image).toBe('idle.test/app:crash');

      const job = await run('restore_app', { before });
      expect(job).toMatchObject({ status: 'succeeded', version: '1', finding: { gone: true } });
      expect(await call('restore_app', { before })).toMatchObject({
        repeat: true,
        job: { id: job.id },
      });
      expect(await container()).toEqual(good);
      expect(await objects.read(configMap)).toMatchObject({ data: { POOL: '10' } });
      expect(await objects.read(service)).toMatchObject({ spec: service.spec });
      const [latest] = await changes();
      expect([latest.id, latest.actor.type, latest.differences.length]).toEqual([
        job.id,
        'agent',
        4,
      ]);

      // Neither a new change from outside, nor drift, and a revert returns to what the restore left.
      expect(
        (await agent.call('request_plan', { environment: belay.environment.id })).plan,
      ).toBeNull();
      expect((await run('deploy_app', { version: 'missing' })).status).toBe('reverted');
      expect(await container()).toEqual(good);
      expect((await web.history()).slice(0, 2).map(({ kind: each }) => each)).toEqual([
        'deploy',
        'restore',
      ]);
    },
  );

  test('replaces no pod for a Service, nor the old pods that still serve', async () => {
    const { web, run, outside, podIds } = await given();
    const pods = await podIds();
    const before = await outside(
      'patch',
      'service',
      web.name,
      ...patch({ spec: { selector: { app: 'wbe' } } }),
    );
    await outside('set', 'image', web.reference, 'app=idle.test/app:unready');
    expect((await run('restore_app', { before })).status).toBe('succeeded');
    expect(await podIds()).toEqual(pods);
  });

  test('brings back the count of an app that was scaled to zero', async () => {
    const { web, run, outside } = await given({ replicas: 3 });
    const before = await outside('scale', web.reference, '--replicas=0');
    await web.shows({ state: 'stopped' });
    expect(await run('restore_app', { before })).toMatchObject({
      status: 'succeeded',
      finding: { cause: 'stopped' },
    });
    expect(await web.pods()).toHaveLength(3);
    await web.shows({ state: 'running', health: 'healthy' });
  });

  test("leaves Secrets, and a person's env change since", async () => {
    await site.kubectl('create', secret('rotated', { KEY: 'old-4d1c' }));
    const { web, agent, call, outside, container } = await given({
      edit: (_, app) => (app.envFrom = [{ secretRef: { name: 'rotated' } }]),
    });
    const before = await outside('patch', web.reference, ...containerPatch({ args: ['--bad'] }));
    await outside('replace', secret('rotated', { KEY: 'new-8b2f' }));
    await belay.owner.ended(
      await belay.owner.patch(`/apps/${web.id}/env`, { set: pairs({ SAFE: 'yes' }) }),
    );

    const answer = await call('restore_app', { before });
    expect(answer.leftOut).toMatchObject([
      { path: 'containers/app/env/SAFE' },
      { object: 'secret/rotated' },
    ]);
    expect((await agent.ended(answer)).status).toBe('succeeded');
    const { args, env } = await container();
    expect([args, env.at(-1).name]).toEqual([undefined, 'SAFE']);
    expect(await site.kubectl('get', 'secret', 'rotated', '-o=jsonpath={.data.KEY}')).toBe(
      btoa('new-8b2f'),
    );
  });

  test("that a person's stop has cut short can be made again", async () => {
    const { web, call, run, outside, container } = await given({}, { settleSeconds: 600 });
    const before = await outside('patch', web.reference, ...containerPatch({ args: ['--bad'] }));
    await call('restore_app', { before });
    await eventually(async () =>
      expect((await call('list_changes')).items[0].differences).toMatchObject([
        { path: 'containers/app/args', to: null },
      ]),
    );
    await belay.act(web, 'stop');
    await web.configure({});
    await run('start_app');
    expect((await container()).args).toEqual(['--bad']);

    expect((await belay.act(web, 'restore', { before })).status).toBe('succeeded');
    expect((await container()).args).toBeUndefined();
  });

  test('is not credited with what somebody changes while it runs', async () => {
    const { web, agent, call, outside } = await given({}, { settleSeconds: 4 });
    const answer = await call('restore_app', {
      before: await outside('patch', web.reference, ...containerPatch({ args: ['--bad'] })),
    });
    await web.shows({ job: { steps: [{}, {}, { name: 'verifying' }] } });
    await site.kubectl(
      'patch',
      web.reference,
      ...containerPatch({ args: ['--mine'], env: pairs({ THEIRS: '1' }) }),
    );
    expect((await agent.ended(answer)).summary).toContain('again since');
    await web.shows({ job: { kind: 'env', actor: { type: 'external' } } });
  });

  test('that breaks a working app is reverted whole', async () => {
    await site.kubectl('create', secret('needed', { KEY: 'here-3e9d' }));
    const { web, run, outside, container, configMap } = await given({
      idle: false,
      replicas: 1,
      env: { NEEDS: 'KEY' },
      edit: ({ metadata: { name } }, app) =>
        (app.envFrom = [{ configMapRef: { name } }, { secretRef: { name: 'needed' } }]),
    });
    const before = await outside('set', 'env', web.reference, 'NEEDS=POOL');
    await outside('patch', 'configmap', web.name, ...patch({ data: { POOL: '20' } }));
    await site.kubectl('rollout', 'status', web.reference);
    await outside('replace', secret('needed', { OTHER: 'here-3e9d' }));
    const working = await container();

    expect(await run('restore_app', { before })).toMatchObject({
      status: 'reverted',
      cause: { kind: 'crash-loop' },
    });
    expect(await container()).toEqual(working);
    expect(await objects.read(configMap)).toMatchObject({ data: { POOL: '20' } });
    expect((await web.history())[0].kind).toBe('restore');
  });
});
