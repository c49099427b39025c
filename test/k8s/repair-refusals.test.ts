import { gzipSync } from 'node:zlib';
import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { objects } from './support/cluster.js';
import { secret } from './support/manifests.js';
import { containerPatch, givenRepairable, patch } from './support/repairs.js';
import { useSite } from './support/site.js';

// Each rule's own cases are beside its source. These try to get round them.

const site = useSite();
const { belay } = site;
const given = givenRepairable.bind(undefined, site);

type Given = Awaited<ReturnType<typeof given>>;

const CRASH = 'idle.test/app:crash';
const LIMITED = {
  edit: (_: Json, container: Json) => (container.resources = { limits: { memory: '128Mi' } }),
};

async function reasonsOf({ call }: Given, calls: Record<string, object>) {
  const reasons: Record<string, string> = {};
  for (const [tool, args] of Object.entries(calls)) reasons[tool] = (await call(tool, args)).reason;
  return reasons;
}

/** Neither a responder nor a maintainer is offered anything but the plan. */
async function expectOnlyAPlan({ web, call }: Given, before: string, words: string) {
  const refusal = await call('restore_app', { before });
  expect(refusal).toMatchObject({
    reason: 'approval-required',
    message: expect.stringContaining(words),
  });
  expect(refusal.next.arguments.steps).toEqual([{ app: web.id, action: 'restore', before }]);
  const maintainer = await belay.connect({ grant: { apps: [web.id] } });
  await eventually(async () => {
    const [{ next, objection }] = (await call('diagnose_app')).findings;
    expect([next, objection]).toEqual([refusal.next, expect.stringContaining(words)]);
    expect((await maintainer.call('diagnose_app', { app: web.id })).next).toEqual(refusal.next);
  });
  return refusal.next;
}

test('bounds hold step by step, across a stop and a start, and for a restore; a person may go beyond', async () => {
  const app = await given(LIMITED);
  const { web, call, run, outside, approve, isGood } = app;
  await run('scale_app', { replicas: 4 });
  await run('resize_app', { memoryLimit: `${256 * 2 ** 20 - 0.0001}` });
  await run('stop_app');
  expect((await call('scale_app', { replicas: 3 })).reason).toBe('stopped');
  await run('start_app');

  const refusal = await call('scale_app', { replicas: 5 });
  expect(refusal).toMatchObject({ reason: 'out-of-bounds', bounds: { min: 1, max: 4 } });
  expect((await call('scale_app', { replicas: 0 })).message).toContain('stop the app');
  for (const beyond of [
    { memoryLimit: '257Mi' },
    { memoryLimit: '3e8' },
    { memoryLimit: '256m' },
    { cpuLimit: '100m' },
  ]) {
    expect([beyond, (await call('resize_app', beyond)).reason]).toEqual([beyond, 'out-of-bounds']);
  }

  await web.configure({ provenSeconds: 0, bounds: { maxReplicas: 3 } });
  expect((await approve(refusal.next)).status).toBe('applied');
  await isGood();
  const before = await outside('scale', web.reference, '--replicas=1');
  expect((await call('restore_app', { before })).reason).toBe('out-of-bounds');

  const script = belay.owner.withKey(
    (await belay.owner.post('/personal-keys', { guards: false })).key,
  );
  const widen = (more: object) =>
    script.request('PATCH', `/apps/${web.id}`, {
      runtime: { ...web.runtime, bounds: { maxReplicas: 3 }, ...more },
    });
  for (const more of [
    { bounds: { maxReplicas: 9 } },
    { bounds: {} },
    { allowPastMigrations: true },
  ]) {
    expect((await widen(more)).body.reason).toBe('permission');
  }
  expect((await widen({ bounds: { maxReplicas: 2 } })).status).toBe(200);
});

test("belay/hold refuses all of an agent's changes, a plan's too, and none of a person's", async () => {
  const app = await given(LIMITED);
  const { web, agent, call, outside } = app;
  const before = await outside('set', 'image', web.reference, `app=${CRASH}`);
  await web.shows({ health: 'degraded' });
  const { plan } = await agent.call('request_plan', {
    environment: belay.environment.id,
    steps: [{ app: web.id, action: 'restore', before }],
  });
  await site.kubectl('annotate', web.reference, 'belay/hold=debugging');
  await eventually(async () =>
    expect((await call('restart_app', { dryRun: true })).reason).toBe('held'),
  );

  const reasons = await reasonsOf(app, {
    restore_app: { before },
    scale_app: { replicas: 3 },
    resize_app: { memoryLimit: '200Mi' },
    restart_app: { instance: (await web.pods())[0].metadata.name },
    stop_app: {},
    deploy_app: { version: '1' },
    rollback_app: {},
    set_env_vars: { set: pairs({ A: '1' }) },
    create_preview: { version: '1' },
  });
  expect(Object.entries(reasons).filter(([, reason]) => reason !== 'held')).toEqual([]);
  const { next, nextStep } = await call('diagnose_app');
  expect([next, nextStep]).toMatchObject([
    { tool: 'escalate' },
    expect.stringContaining('belay/hold'),
  ]);
  await belay.owner.post(`/plans/${plan.id}/apply`);
  expect(await agent.planEnded(plan)).toMatchObject({
    status: 'failed',
    summary: expect.stringContaining('belay/hold'),
  });
  expect((await belay.act(web, 'restore', { before })).status).toBe('succeeded');
});

test("a hold that comes during an agent's job keeps it from cancelling that", async () => {
  const { web, agent, call } = await given();
  const { job } = await call('deploy_app', { version: 'unready' });
  await web.shows({ job: { steps: [{}, {}, { name: 'verifying' }] } });
  await site.kubectl('annotate', web.reference, 'belay/hold=debugging');
  // A later change that Belay has seen shows that it has seen the hold.
  await site.kubectl('scale', web.reference, '--replicas=3');
  await eventually(async () => expect((await call('describe_app')).replicas.wanted).toBe(3));
  expect((await agent.call('cancel_deployment', { id: job.id })).reason).toBe('held');
  await belay.owner.post(`/deployments/${job.id}/cancel`);
});

test('a change that is made again after its restore is contested, for every tool that would undo it', async () => {
  const app = await given({ ...LIMITED, env: { MODE: 'calm' } }, { provenSeconds: 0 });
  const { web, agent, call, run, outside, isGood } = app;
  const insist = () => {
    const container = {
      name: 'app',
      image: 'idle.test/app:2',
      env: pairs({ MODE: 'wild' }),
      resources: { limits: { memory: '100Mi' } },
    };
    return outside(
      'patch',
      web.reference,
      ...patch({ spec: { replicas: 1, template: { spec: { containers: [container] } } } }),
    );
  };
  const first = await insist();
  expect((await run('restore_app', { before: first })).status).toBe('succeeded');
  await isGood();
  const before = await insist();
  await web.shows({ version: '2' });

  const reasons = await reasonsOf(app, {
    restore_app: { before },
    scale_app: { replicas: 2 },
    resize_app: { memoryLimit: '128Mi' },
    rollback_app: {},
    deploy_app: { version: '1' },
    set_env_vars: { set: pairs({ MODE: 'calm' }) },
  });
  expect(Object.entries(reasons).filter(([, reason]) => reason !== 'contested')).toEqual([]);
  expect((await call('restore_app', { before: first, dryRun: true })).reason).toBe('contested');
  await run('stop_app');
  await run('start_app');
  const { reason, next } = await call('scale_app', { replicas: 2 });
  const { plan } = await agent.call(next.tool, next.arguments);
  expect([reason, plan.steps[0].changes.dangers[0]]).toEqual([
    'contested',
    expect.stringContaining('seem to mean it'),
  ]);
  expect((await run('set_env_vars', { set: pairs({ OTHER: '1' }) })).status).toBe('succeeded');
  expect((await belay.act(web, 'restore', { before })).status).toBe('succeeded');
});

test('a spec that was never good is refused, with the call that goes further back', async () => {
  const { web, agent, call, outside } = await given();
  const first = await outside('set', 'image', web.reference, `app=${CRASH}`);
  const before = await outside('set', 'env', web.reference, 'MODE=wild');
  const refusal = await call('restore_app', { before });
  expect(refusal).toMatchObject({ reason: 'never-good', message: expect.stringContaining(first) });
  expect(
    (await agent.ended(await agent.call(refusal.next.tool, refusal.next.arguments))).status,
  ).toBe('succeeded');
});

test('a Secret that the old spec needs and that is gone is refused, for a person too', async () => {
  await site.kubectl('create', secret('old', { KEY: 'old-6a1b' }));
  const { web, outside } = await given({
    edit: (_, app) => (app.envFrom = [{ secretRef: { name: 'old' } }]),
  });
  const before = await outside('patch', web.reference, ...containerPatch({ envFrom: [] }));
  await site.kubectl('delete', 'secret', 'old');
  const { body } = await belay.owner.request('POST', `/apps/${web.id}/actions`, {
    action: 'restore',
    before,
  });
  expect(body).toMatchObject({
    reason: 'wrong-state',
    detail: expect.stringContaining('secret/old does not exist'),
  });
});

describe("a person's approval is needed, and no rollback is offered as a way round it,", () => {
  test('to undo a security fix, also from further back', async () => {
    const app = await given({}, { provenSeconds: 0 });
    const { web, call, outside, approve, container, isGood } = app;
    const earlier = await outside('set', 'env', web.reference, 'MODE=new');
    await isGood();
    const before = await outside(
      'patch',
      web.reference,
      ...containerPatch({ image: CRASH, securityContext: { runAsNonRoot: true } }),
    );

    const next = await expectOnlyAPlan(app, before, 'securityContext/runAsNonRoot');
    expect((await call('restore_app', { before: earlier })).reason).toBe('approval-required');
    await web.shows({ version: 'crash' });
    const plan = await approve(next);
    expect(plan).toMatchObject({
      status: 'applied',
      steps: [{ changes: { dangers: [expect.stringContaining('security fix')] } }],
    });
    expect((await container()).securityContext).toBeUndefined();
  });

  test('to put back a token that only its form gives away, or a locked name', async () => {
    const token = `ghp_${'a1B2c3'.repeat(6)}`;
    const app = await given({ env: { FORGE: token } });
    const { web, agent, outside, call } = app;
    const before = await outside(
      'patch',
      web.reference,
      ...containerPatch({ image: CRASH, env: pairs({ FORGE: 'none' }) }),
    );
    await expectOnlyAPlan(app, before, 'looks secret, in FORGE');

    await belay.owner.patch(`/apps/${web.id}/env/POOL`, { locked: true });
    await outside('patch', 'configmap', web.name, ...patch({ data: { POOL: '0' } }));
    expect((await call('restore_app', { before })).message).toContain('touches POOL');
    expect((await call('set_env_vars', { set: pairs({ POOL: '10' }) })).reason).toBe(
      'name-reserved',
    );
    expect(agent.heard.join()).not.toContain(token);
  });

  test("to go back past a hook Job that only Helm's record knows of, unless a person allows that", async () => {
    const app = await given({
      edit: ({ metadata }) => (metadata.annotations = { 'meta.helm.sh/release-name': 'shop' }),
    });
    const { web, outside, call } = app;
    const hooks = [
      {
        kind: 'Job',
        events: ['pre-upgrade'],
        last_run: { phase: 'Succeeded', completed_at: new Date() },
      },
    ];
    await site.kubectl('create', {
      ...secret('', { release: gzipSync(JSON.stringify({ hooks })).toString('base64') }),
      type: 'helm.sh/release.v1',
      metadata: { name: 'sh.helm.release.v1.shop.v2', labels: { owner: 'helm', name: 'shop' } },
    });
    const before = await outside('set', 'image', web.reference, `app=${CRASH}`);
    await expectOnlyAPlan(app, before, 'hook Job');
    await web.configure({ allowPastMigrations: true });
    expect((await call('restore_app', { before, dryRun: true })).dryRun).toBe(true);
  });

  test('to touch what an app outside the grant uses, or a protected one, which is not named', async () => {
    const { web, agent, call, outside } = await given();
    const other = site.plan({
      idle: true,
      edit: (_, app) => (app.envFrom = [{ configMapRef: { name: web.name } }]),
    });
    await objects.create(other.manifest);
    const vault = await belay.addEnvironment('vault');
    const { id } = await belay.owner.post('/apps', {
      environmentId: vault.id,
      name: other.name,
      runtime: other.runtime,
    });
    const before = await outside('patch', 'configmap', web.name, ...patch({ data: { POOL: '0' } }));
    const reason = async () => (await call('restore_app', { before, dryRun: true })).reason;

    expect(await reason()).toBe('approval-required');
    expect(agent.heard.join()).not.toContain(other.name);
    await belay.owner.patch(`/connections/${agent.id}`, { grant: { apps: [web.id, id] } });
    expect(await reason()).toBeUndefined();
    await belay.owner.patch(`/environments/${vault.id}`, { protected: true });
    expect(await reason()).toBe('approval-required');
  });

  test("to change a StatefulSet's replicas, by way of its autoscaler too, or to add a second one", async () => {
    const [set, single] = [await given({ kind: 'StatefulSet' }), await given({ replicas: 1 })];
    await set.outside('autoscale', set.web.reference, '--min=2', '--max=4');
    for (const replicas of [1, 3])
      expect((await set.call('scale_app', { replicas })).message).toContain(
        "StatefulSet's replicas",
      );
    expect((await single.call('scale_app', { replicas: 2 })).message).toContain(
      'only ever had one',
    );
    await single.web.configure({ bounds: { maxReplicas: 2 } });
    expect((await single.run('scale_app', { replicas: 2 })).status).toBe('succeeded');
  });

  test('to undo what has long been good in a sound app', async () => {
    const { web, call, outside, isGood } = await given({}, { provenSeconds: 0 });
    const before = await outside('set', 'image', web.reference, 'app=idle.test/app:2');
    await isGood();
    await belay.withDatabase((sql) =>
      sql(`UPDATE changes SET at = at - interval '2 hours' WHERE app_id = $1`, [web.id]),
    );
    expect((await call('restore_app', { before })).message).toContain('with no finding');
  });
});

test('what Argo CD would undo is refused, and a protected environment points to the plan', async () => {
  const { web, call, outside } = await given();
  await site.kubectl(
    'annotate',
    'service',
    web.name,
    `argocd.argoproj.io/tracking-id=shop:/Service:${site.namespace}/${web.name}`,
  );
  const before = await outside(
    'patch',
    'service',
    web.name,
    ...patch({ spec: { selector: { app: 'wbe' } } }),
  );
  expect((await call('restore_app', { before })).reason).toBe('managed-elsewhere');

  await belay.owner.patch(`/environments/${belay.environment.id}`, { protected: true });
  expect(await call('scale_app', { replicas: 3 })).toMatchObject({
    reason: 'approval-required',
    next: { tool: 'request_plan' },
  });
  await belay.owner.patch(`/environments/${belay.environment.id}`, { protected: false });
});
