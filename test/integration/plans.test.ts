import { TOOLS } from '../../apps/gateway/src/tools/catalog.js';
import type { Agent } from '../support/agent.js';
import { OWNER, pairs, useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { Repository } from '../support/repository.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();
let made = 0;

/** A protected environment, and a reader. */
async function given() {
  const { id: environmentId, name } = await belay.addEnvironment(`live-${++made}`, {
    protected: true,
  });
  const reader = await belay.connect({ role: 'reader' });
  return {
    environmentId,
    reader,
    path: `shop/${name}`,
    propose: (steps: object[], agent = reader, note?: string) =>
      agent.call('request_plan', { environment: name, steps, note }),
  };
}

const apply = ({ id }: Json, person = belay.owner) => person.request('POST', `/plans/${id}/apply`);

const historyOf = async ({ id }: Json): Promise<Json[]> =>
  (await belay.owner.get(`/apps/${id}/deployments`)).items;

test('in a protected environment every write of an agent is refused, and points to request_plan', async () => {
  const { environmentId } = await given();
  const app = await new Repository(belay).addApp({ environmentId });
  await belay.owner.patch(`/apps/${app.id}/preview-settings`, { enabled: true });
  const { preview, job } = await belay.owner.post(`/apps/${app.id}/previews`, { version: 'v1' });
  const agent = await belay.connect({ role: 'responder' });
  const targets: Json = { app: app.id, preview: preview.id, deployment: job.id };

  for (const { name, target } of TOOLS.filter(
    ({ write, toolset }) => write && !['plans', 'incidents'].includes(toolset),
  )) {
    const rest = {
      create_preview: { version: 'v1' },
      restore_app: { before: job.id },
      scale_app: { replicas: 2 },
      resize_app: { cpuLimit: '1' },
    }[name];
    expect([
      name,
      await agent.call(name, { [target!.argument]: targets[target!.kind], ...rest }),
    ]).toMatchObject([
      name,
      {
        reason: 'approval-required',
        retry: 'never',
        message: expect.stringContaining('request_plan'),
      },
    ]);
  }
  expect((await agent.call('whoami')).left.changes).toBe(10);
});

test('a reader proposes three steps, a person is mailed, sees the difference and applies it', async () => {
  const { environmentId, reader, path, propose } = await given();
  const repository = new Repository(belay);
  repository.tag('v2');
  const [web, worker] = await Promise.all([
    repository.addApp({ environmentId, name: 'web', env: { OLD: 'x', POOL: '5' } }),
    belay.addApp({ environmentId }),
    belay.addApp({ name: 'web', deploy: false }),
  ]);
  const set = pairs({ POOL: '50', API_KEY: 'proposed-secret' });

  const { plan } = await propose(
    [
      { app: 'web', action: 'env', set, remove: ['OLD'], note: 'Use proposed-secret' },
      { app: 'web', action: 'deploy', version: 'v2' },
      { app: worker.id, action: 'stop' },
    ],
    reader,
    'Rotates to proposed-secret',
  );
  expect(plan).toMatchObject({ status: 'open', link: `${belay.url}/plans/${plan.id}` });
  expect(plan.steps.map(({ changes }: Json) => changes)).toEqual([
    { env: { added: ['API_KEY'], changed: ['POOL'], removed: ['OLD'] } },
    { version: { from: 'v1', to: 'v2' } },
    { state: { from: 'running', to: 'stopped' } },
  ]);
  expect(await historyOf(web)).toHaveLength(1);

  await eventually(() => expect(belay.mailbox.about(path)).toHaveLength(1));
  const { text } = belay.mailbox.about(path)[0]!;
  expect(text).toContain(`2. Deploy ${path}/web: from v1 to v2.`);
  expect(text).toContain(plan.link);

  const { key } = await belay.owner.post('/personal-keys');
  const withKey = belay.anonymous.with({ authorization: `Bearer ${key}` });
  const restricted = await belay.addMember('restricted');
  const unprivileged = [
    await withKey.get(`/plans/${plan.id}`),
    await restricted.get(`/plans/${plan.id}`),
  ];
  expect([(await apply(plan, withKey)).status, (await apply(plan, restricted)).status]).toEqual([
    403, 403,
  ]);
  expect(await belay.owner.get(`/plans/${plan.id}`)).toMatchObject({
    note: 'Rotates to ••••••',
    steps: [{ values: set, note: 'Use ••••••' }, {}, {}],
  });
  expect((await belay.owner.get('/audit?tool=reveal_plan')).items).toMatchObject([
    { target: plan.id },
  ]);

  const admin = await belay.addMember('admin');
  expect((await apply(plan, admin)).status).toBe(202);
  const done = { status: 'done', job: { status: 'succeeded' } };
  expect(await reader.planEnded(plan)).toMatchObject({
    status: 'applied',
    steps: [done, done, done],
  });
  expect((await web.ask()).env).toMatchObject({
    VERSION: 'v2',
    POOL: '50',
    API_KEY: 'proposed-secret',
  });
  expect(worker.alive()).toEqual([]);

  const both = {
    actor: { connection: { id: reader.id } },
    approval: { planId: plan.id, by: { id: admin.id } },
  };
  expect((await historyOf(web)).slice(0, 2)).toMatchObject([both, both]);
  expect((await belay.owner.get(`/apps/${web.id}/env/changes`)).items[0]).toMatchObject(both);
  expect((await reader.call('get_app_logs', { app: web.id })).logs).toContain('"API_KEY":"••••••"');
  const told = [...reader.heard, text, JSON.stringify(unprivileged), belay.log];
  expect(told.join()).not.toContain('proposed-secret');
  expect(await apply(plan)).toMatchObject({ status: 409, body: { reason: 'plan-closed' } });
});

test('steps are checked by the rules for agents, each after those before it', async () => {
  const { environmentId, propose } = await given();
  const [{ id: app }, elsewhere] = await Promise.all([
    belay.addApp({ environmentId }),
    belay.addApp({ deploy: false }),
  ]);
  const refusal = async (steps: object[], agent?: Agent) => {
    const { reason, message } = await propose(steps, agent);
    return `${reason} ${message.slice(0, 7)}`;
  };

  expect(await refusal([{ app, action: 'env', set: pairs({ NODE_OPTIONS: 'x' }) }])).toBe(
    'name-reserved Step 1:',
  );
  expect(
    await refusal([
      { app, action: 'stop' },
      { app, action: 'restart' },
    ]),
  ).toBe('stopped Step 2:');
  expect(await refusal([{ app: elsewhere.id, action: 'deploy' }])).toBe(
    'invalid-arguments Step 1:',
  );
  expect(await refusal([{ app, action: 'delete' }])).toMatch(/^invalid-arguments/);

  const sibling = await belay.addApp({ environmentId, deploy: false });
  const narrow = await belay.connect({ grant: { apps: [sibling.id] } });
  expect(await refusal([{ app, action: 'stop' }], narrow)).toBe('grant Step 1:');
  const { plan } = await propose([
    { app, action: 'stop' },
    { app, action: 'start' },
  ]);
  expect((await narrow.call('get_plan', { id: plan.id })).reason).toBe('grant');
  expect(await propose([])).toMatchObject({
    plan: null,
    message: expect.stringContaining('no drift'),
  });
});

test('a step with more names than an app can hold is refused', async () => {
  const { id: app } = await belay.addApp({ deploy: false });
  const agent = await belay.connect();
  const set = Array.from({ length: 1001 }, (_, index) => ({ name: `N${index}`, value: '' }));
  const plan = { environment: belay.environment.id, steps: [{ app, action: 'env', set }] };
  expect((await agent.call('request_plan', plan)).reason).toBe('env-too-large');
  expect((await agent.call('set_env_vars', { app, set })).reason).toBe('env-too-large');
  expect((await agent.call('set_env_vars', { app, set: set.slice(1) })).envVersion).toBe(1);
});

test('a plan that is replaced, stale, dismissed or of a revoked connection is not applied', async () => {
  const { environmentId, reader, propose } = await given();
  const app = await belay.addApp({ environmentId });
  const steps = [{ app: app.id, action: 'env', set: pairs({ MODE: 'proposed' }) }];
  const refused = async (plan: Json) => {
    const { status, body } = await apply(plan);
    return `${status} ${body.reason} ${body.detail}`;
  };

  const { plan: replaced } = await propose(steps);
  const second = await propose(steps);
  expect(second).toMatchObject({ replaced: replaced.id, notified: true });
  expect(await refused(replaced)).toMatch(/^409 plan-closed .*replaced/);

  await belay.act(app, 'restart');
  expect((await reader.call('get_plan', { id: second.plan.id })).message).toContain('out of date');
  expect(await refused(second.plan)).toMatch(/^409 plan-stale .*out of date/);
  await belay.owner.post(`/plans/${second.plan.id}/dismiss`);
  expect(await refused(second.plan)).toMatch(/^409 .*dismissed/);

  const { plan: orphan } = await propose(steps);
  await belay.owner.post(`/connections/${reader.id}/revoke`);
  expect(await refused(orphan)).toMatch(/^409 .*dismissed/);

  const admin = await belay.addMember('admin');
  const { plan: left } = await propose(steps, await belay.connect({}, admin));
  await belay.owner.delete(`/members/${admin.id}`);
  expect(await refused(left)).toMatch(/^409 .*dismissed/);

  expect((await app.ask()).env).not.toHaveProperty('MODE');
});

test('racing requests leave one plan open, and two people who apply it at once run it once', async () => {
  const { environmentId, reader, propose } = await given();
  const [app, admin] = await Promise.all([
    belay.addApp({ environmentId }),
    belay.addMember('admin'),
  ]);
  const agents = await times(4, () => belay.connect());
  await Promise.all(agents.map((agent) => propose([{ app: app.id, action: 'restart' }], agent)));
  const open = (await belay.owner.get('/plans?status=open')).items.filter(
    ({ environment }: Json) => environment.id === environmentId,
  );
  expect(open).toHaveLength(1);

  const replies = await times(6, (index) => apply(open[0], index % 2 ? admin : belay.owner));
  expect(replies.filter(({ status }) => status !== 409)).toMatchObject([{ status: 202 }]);
  expect((await reader.planEnded(open[0])).status).toBe('applied');
  expect(app.starts()).toHaveLength(2);
});

test('a plan stops at the first step that fails', async () => {
  const { environmentId, reader, propose } = await given();
  const app = await belay.addApp({ environmentId });
  const { plan } = await propose([
    { app: app.id, action: 'env', set: pairs({ CRASH: 'yes' }) },
    { app: app.id, action: 'stop' },
  ]);
  await apply(plan);
  expect(await reader.planEnded(plan)).toMatchObject({
    status: 'failed',
    summary: expect.stringMatching(/^Stopped at step 1. Reverted/),
    steps: [{ status: 'failed', job: { status: 'reverted' } }, { status: 'skipped' }],
  });
  expect(app.alive()).toHaveLength(1);
});

test("with openPlans above one, a plan replaces only its own connection's for the same apps", async () => {
  const environment = await belay.addEnvironment('roomy', { openPlans: 3 });
  const add = () => belay.addApp({ environmentId: environment.id, deploy: false });
  const [web, worker, one, other] = [
    await add(),
    await add(),
    await belay.connect(),
    await belay.connect(),
  ];
  const propose = (agent: typeof one, { id }: Json) =>
    agent.call('request_plan', {
      environment: environment.id,
      steps: [{ app: id, action: 'env', set: pairs({ A: '1' }) }],
    });
  const first = [await propose(one, web), await propose(one, worker), await propose(other, web)];
  expect(first.map(({ replaced }) => replaced)).toEqual([null, null, null]);
  expect((await propose(other, worker)).reason).toBe('plan-limit');
  expect((await propose(one, web)).replaced).toBe(first[0].plan.id);

  await belay.owner.patch(`/environments/${environment.id}`, { openPlans: 1 });
  const { plan } = await propose(other, worker);
  await belay.owner.post(`/plans/${plan.id}/dismiss`);
  const { items } = await belay.owner.get('/plans?status=open');
  expect(items.filter((each: Json) => each.environment.id === environment.id)).toEqual([]);
});

// Last, so that it covers each way in which the plans above have ended.
test('plans that have ended keep no values', async () => {
  expect(await belay.withDatabase((sql) => sql('SELECT plan_id FROM plan_values'))).toEqual([]);
});

test('people are warned of an open plan whose agent could not ask for it now', async () => {
  const { environmentId, propose, path } = await given();
  const app = await belay.addApp({ environmentId, deploy: false });
  const admin = await belay.addMember('admin');
  const agent = await belay.connect({ grant: { environments: [environmentId] } }, admin);
  const { plan } = await propose([{ app: app.id, action: 'env', set: pairs({ A: '1' }) }], agent);
  const connection = `/connections/${agent.id}`;
  const warnings = async () => (await belay.owner.get(`/plans/${plan.id}?values=false`)).warnings;
  expect(plan).not.toHaveProperty('warnings');
  expect(await warnings()).toEqual([]);

  await belay.owner.post(`${connection}/suspend`);
  expect(await warnings()).toEqual(['Its connection is suspended.']);
  await belay.owner.post(`${connection}/resume`);
  await belay.owner.patch(connection, { grant: { apps: [app.id] } });
  expect(await warnings()).toEqual([]);

  await belay.owner.patch(connection, { grant: {}, role: 'caller' });
  await belay.owner.patch(`/members/${admin.id}`, { role: 'restricted' });
  await belay.owner.post('/agents/pause');
  expect(await warnings()).toEqual([
    `Its connection is no longer granted ${path}/${app.name}.`,
    'Its role is now caller.',
    'The member who made its connection may now only read.',
    'All agents are paused.',
  ]);
  await belay.owner.post('/agents/resume', { password: OWNER.password });
  expect((await apply(plan)).status).toBe(202);
  expect(await warnings()).toBeUndefined();
});
