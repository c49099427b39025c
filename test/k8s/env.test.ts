import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually } from '../support/wait.js';
import { addNamespace, kubectl, objects } from './support/cluster.js';
import { secret } from './support/manifests.js';
import { useSite, type Workload } from './support/site.js';

const site = useSite();
const { belay } = site;

async function agentFor({ id }: Workload) {
  const agent = await belay.connect();
  const call = (tool: string, args = {}) => agent.call(tool, { app: id, ...args });
  const set = async (values: Record<string, string>, remove: string[] = []) =>
    agent.ended(await call('set_env_vars', { set: pairs(values), remove }));
  return { agent, call, set };
}

const containersIn = (live: Json): Json[] => live.spec.template.spec.containers;

describe('env vars', () => {
  test('a changed literal refers to a Secret, by way of a helper, where it stands', async () => {
    const web = await site.addApp({ env: { DB_PASS: 'old-password', URL: 'db://$(DB_PASS)@db' } });
    const { set } = await agentFor(web);
    const value = 'pa$$w$(HOME)';
    expect((await set({ DB_PASS: value })).status).toBe('succeeded');

    expect((await web.ask()).env).toMatchObject({ DB_PASS: value, URL: `db://${value}@db` });
    const [live, [own]] = await Promise.all([web.live(), web.secrets()]);
    expect(JSON.stringify(live)).not.toContain('pa$');
    expect(own.immutable).toBe(true);
    const secretKeyRef = { name: own.metadata.name, key: 'DB_PASS' };
    expect(containersIn(live)[0].env.slice(1)).toEqual([
      { name: 'BELAY_DB_PASS', valueFrom: { secretKeyRef } },
      { name: 'DB_PASS', value: '$(BELAY_DB_PASS)' },
      { name: 'URL', value: 'db://$(DB_PASS)@db' },
    ]);
  });

  test('a name with lower case reaches the pod as written, and an agent can change one that is set', async () => {
    const web = await site.addApp({ env: { Log__Level: 'info' } });
    await belay.owner.ended(
      await belay.owner.patch(`/apps/${web.id}/env`, { set: pairs({ Db__Default: 'Server=db' }) }),
    );
    const { set } = await agentFor(web);
    expect((await set({ Log__Level: 'debug' })).status).toBe('succeeded');
    expect((await web.ask()).env).toMatchObject({ Log__Level: 'debug', Db__Default: 'Server=db' });
  });

  test('a bad change is reverted with the old pods serving throughout', async () => {
    const web = await site.addApp({ replicas: 2, env: { A: 'one', B: 'two', C: 'three' } });
    const { set } = await agentFor(web);
    await set({ TOKEN: 'an-earlier-change' });
    const [before, pods] = await Promise.all([web.live(), web.pods()]);

    let ended = false;
    const changing = set({ CRASH: 'yes', A: 'other' }, ['B']).finally(() => (ended = true));
    while (!ended) {
      const health = pods.map(({ status }) => fetch(`http://${status.podIP}:8080/health`));
      expect((await Promise.all(health)).map(({ status }) => status)).toEqual([200, 200]);
      await web.live();
    }

    expect((await changing).status).toBe('reverted');
    expect((await web.live()).spec).toEqual(before.spec);
    const uids = (some: Json[]) => some.map(({ metadata }) => metadata.uid);
    expect(uids(await web.pods())).toEqual(uids(pods));
  });

  test('logs and env go to the annotated default container', async () => {
    const proxy = { name: 'proxy', image: 'idle.test/proxy:1' };
    const web = await site.addApp({
      edit({ spec: { template } }) {
        template.spec.containers.unshift(proxy);
        template.metadata.annotations = { 'kubectl.kubernetes.io/default-container': 'app' };
      },
    });
    const { call, set } = await agentFor(web);
    await set({ MODE: 'new' });

    const [first, second] = containersIn(await web.live());
    expect([first.name, first.env]).toEqual(['proxy', undefined]);
    expect(second.env.at(-1).name).toBe('MODE');
    expect((await call('get_app_logs')).logs).toContain('"MODE":"new"');
    expect((await call('get_app_logs', { container: 'proxy' })).logs).toBe(
      'stand-in log for proxy',
    );
    expect((await call('get_app_logs', { container: 'db' })).message).toContain('proxy, app');
    expect((await call('get_app_logs', { instance: 'other' })).reason).toBe('invalid-arguments');
  });

  test('of 17 values of 64 KiB over two calls, the second call stores nothing', async () => {
    const web = await site.addApp({ idle: true });
    const { call, set } = await agentFor(web);
    const big = (from: number, count: number) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, n) => [`BIG_${from + n}`, 'x'.repeat(65_536)]),
      );

    expect((await set(big(0, 9))).status).toBe('succeeded');
    expect((await call('set_env_vars', { set: pairs(big(9, 8)) })).reason).toBe('env-too-large');
    expect((await call('get_app')).app.envVersion).toBe(1);
    expect(await web.secrets()).toHaveLength(1);
    // What Belay does accept fits in a Secret.
    expect((await set(big(9, 6))).status).toBe('succeeded');
  });

  test('a Secret is pruned once no pod and no kept revision needs it', async () => {
    const web = await site.addApp({
      idle: true,
      edit: ({ spec }) => (spec.revisionHistoryLimit = 1),
    });
    const { set } = await agentFor(web);
    for (const KEY of ['one', 'two', 'three']) await set({ KEY });
    await eventually(async () => expect(await web.replicaSets()).toHaveLength(2));
    await belay.act(web, 'stop');

    const kept = (await web.secrets()).map(({ data }) => atob(data.KEY));
    expect(kept.sort()).toEqual(['three', 'two']);
  });

  test('a rollback by kubectl brings the record back with it', async () => {
    const web = await site.addApp();
    const { set } = await agentFor(web);
    await set({ KEY: 'first-key' });
    await set({ KEY: 'second-key' });
    await site.kubectl('rollout', 'undo', web.reference);
    await web.shows({ envVersion: 3, job: { kind: 'env', actor: { type: 'external' } } });

    await set({ MORE: 'more' });
    expect((await web.ask()).env).toMatchObject({ KEY: 'first-key', MORE: 'more' });
  });
});

describe("Secrets that are not Belay's", () => {
  test('supply names that cannot be set, and are masked, also once rotated', async () => {
    await site.kubectl('create', secret('db', { password: 'password-of-the-db' }));
    await site.kubectl('create', secret('bulk', { TOKEN: 'token-from-envfrom' }));
    const web = await site.addApp({
      env: { REGION: 'europe-west' },
      edit(_manifest, container) {
        container.envFrom = [{ prefix: 'API_', secretRef: { name: 'bulk' } }];
        const secretKeyRef = { name: 'db', key: 'password' };
        container.env.push({ name: 'DB_PASS', valueFrom: { secretKeyRef } });
      },
    });
    const { agent, call } = await agentFor(web);
    for (const change of [{ set: pairs({ API_TOKEN: 'x' }) }, { remove: ['DB_PASS'] }]) {
      expect((await call('set_env_vars', change)).reason).toBe('name-attached');
    }

    await site.kubectl('replace', secret('db', { password: 'rotated-since' }));
    const { logs } = await call('get_app_logs');
    for (const name of ['API_TOKEN', 'DB_PASS', 'REGION'])
      expect(logs).toContain(`"${name}":"••••••"`);
    expect(agent.heard.join()).not.toMatch(/password-of-the-db|token-from-envfrom/);

    await belay.owner.patch(`/apps/${web.id}/env/REGION`, { plain: true });
    expect((await call('get_app_logs')).logs).toContain('"REGION":"europe-west"');
  });

  test('withhold the logs when one cannot be read', async () => {
    const namespace = await addNamespace();
    await kubectl('-n', namespace, 'create', secret('db', { PASSWORD: 'password-of-the-db' }));
    const edit = (_manifest: Json, app: Json) => (app.envFrom = [{ secretRef: { name: 'db' } }]);
    const web = site.plan({ idle: true, edit }, namespace);
    await objects.create(web.manifest);
    const { call } = await agentFor(await web.adopt());

    const patch = JSON.stringify([{ op: 'replace', path: '/rules/4/verbs', value: ['create'] }]);
    await kubectl('-n', namespace, 'patch', 'role/belay-operations', '--type=json', '-p', patch);
    const answer = await call('get_app_logs');
    expect(answer.message).toContain('may not get the Secret "db"');
    expect(answer).not.toHaveProperty('logs');
  });
});

describe('diagnosis', () => {
  const faults: [cause: string, evidence: string, edit: (manifest: Json, app: Json) => void][] = [
    ['image-pull', 'ImagePullBackOff', (_manifest, app) => (app.image = 'idle.test/app:missing')],
    ['cannot-start', 'ENOENT', (_manifest, app) => (app.command = ['/no/such/program'])],
    [
      'missing-config',
      'secret \\"absent\\" not found',
      (_manifest, app) => (app.envFrom = [{ secretRef: { name: 'absent' } }]),
    ],
    [
      'unschedulable',
      'Insufficient cpu',
      (_manifest, app) => (app.resources = { requests: { cpu: '1000' } }),
    ],
    [
      'init-container',
      'told to crash by init',
      ({ spec }, { image, command }) => {
        const env = pairs({ CRASH: 'init' });
        spec.template.spec.initContainers = [{ name: 'migrate', image, command, env }];
      },
    ],
  ];

  test.each(faults)('names %s', async (cause, evidence, edit) => {
    const { call } = await agentFor(await site.addApp({ edit }, 'down'));
    const diagnosis = await call('diagnose_app');
    expect(diagnosis.cause).toBe(cause);
    expect(JSON.stringify(diagnosis.evidence)).toContain(evidence);
  });
});
