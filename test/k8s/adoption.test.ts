import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually, times } from '../support/wait.js';
import { addNamespace, kubectl, objects } from './support/cluster.js';
import { useSite } from './support/site.js';

const site = useSite();
const { belay } = site;
const EXTERNAL = { type: 'external' };

describe('adoption', () => {
  test('takes a workload as it stands, with its revisions and its literals', async () => {
    const web = site.plan({ idle: true, env: { DB_PASS: 'literal-password' } });
    await objects.create(web.manifest);
    await site.kubectl('set', 'image', web.reference, 'app=idle.test/app:2');
    await site.kubectl('rollout', 'status', web.reference);
    const before = await web.live();
    await web.adopt();

    await web.shows({
      state: 'running',
      version: '2',
      artifact: 'idle.test/app:2',
      runtime: { cluster: 'test', container: 'app' },
    });
    expect((await web.live()).metadata.generation).toBe(before.metadata.generation);
    expect(await web.history()).toMatchObject([
      { actor: EXTERNAL, summary: expect.stringContaining('Revision 2, with idle.test/app:2') },
      { actor: EXTERNAL, summary: expect.stringContaining('Revision 1, with idle.test/app:1') },
    ]);
    expect((await belay.owner.get(`/apps/${web.id}/env`)).items).toMatchObject([
      { name: 'DB_PASS', source: 'app', plain: false },
      { name: 'POD_IP', source: 'cluster' },
    ]);
  });

  test('discovery lists clusters and workloads, and says which are adopted', async () => {
    const web = await site.addApp({ idle: true, kind: 'StatefulSet', replicas: 2 });
    expect((await belay.owner.get('/clusters')).items).toEqual([
      { name: 'test', default: true },
      { name: 'alias', default: false },
    ]);
    const path = `/workloads?cluster=alias&namespace=${site.namespace}`;
    expect((await belay.owner.get(`${path}&selector=app=${web.name}`)).items).toMatchObject([
      { workload: web.reference, containers: ['app'], replicas: 2, appId: web.id },
    ]);
    expect((await belay.owner.request('GET', `${path}&selector=!!`)).status).toBe(400);
  });

  test('a workload belongs to one app, under whichever name its cluster goes', async () => {
    const web = site.plan({ idle: true });
    await objects.create(web.manifest);
    const replies = await times(4, (index) =>
      web.askToAdopt({ cluster: index % 2 ? 'test' : 'alias' }, `twin-${index}`),
    );
    expect(replies.filter(({ status }) => status === 201)).toHaveLength(1);
    expect(replies.filter(({ body }) => body.reason === 'name-taken')).toHaveLength(3);
  });

  test('what is not there is refused, and an app never moves', async () => {
    const web = await site.addApp({ idle: true });
    const reasonFor = async (runtime: object) => (await web.askToAdopt(runtime, 'x')).body.reason;
    expect(await reasonFor({ workload: 'deployment/none' })).toBe('not-found');
    expect(await reasonFor({ container: 'none' })).toBe('invalid-arguments');
    expect(await reasonFor({ cluster: 'none' })).toBe('runtime-unavailable');
    await expect(web.configure({ workload: 'deployment/other' })).rejects.toThrow('cannot move');
    await expect(belay.act(web, 'deploy')).rejects.toThrow('must be a tag');
  });

  test('a missing verb is named: at adoption, before a change, and by a job that meets it later', async () => {
    const namespace = await addNamespace();
    const web = site.plan({ idle: true }, namespace);
    await objects.create(web.manifest);
    const setVerbs = (value: string[]) => {
      const patch = JSON.stringify([{ op: 'replace', path: '/rules/0/verbs', value }]);
      return kubectl('-n', namespace, 'patch', 'role/belay-operations', '--type=json', '-p', patch);
    };

    await setVerbs(['list', 'watch']);
    expect((await web.askToAdopt()).body).toMatchObject({
      reason: 'runtime-unavailable',
      detail: expect.stringContaining('may not: get deployments, get statefulsets.'),
    });

    await setVerbs(['get', 'list', 'watch']);
    const lacking = expect.stringContaining('may only read. It may not: patch deployments.');
    const { body } = await web.askToAdopt();
    expect(body.warning).toEqual(lacking);
    web.id = body.id;
    await web.shows({ health: 'healthy' });
    const restart = () =>
      belay.owner.request('POST', `/apps/${web.id}/actions`, { action: 'restart', dryRun: true });
    const edit = belay.owner.request('PATCH', `/apps/${web.id}/env`, {
      set: [{ name: 'A', value: 'b' }],
    });
    for (const refused of [await restart(), await edit])
      expect(refused.body).toMatchObject({ reason: 'runtime-unavailable', detail: lacking });

    await setVerbs(['get', 'list', 'watch', 'patch']);
    await eventually(async () => expect((await restart()).body).toMatchObject({ dryRun: true }));
    await setVerbs(['get', 'list', 'watch']);
    expect(await belay.act(web, 'restart')).toMatchObject({
      status: 'failed',
      cause: { detail: expect.stringContaining('cannot patch resource "deployments"') },
    });
  });

  test('deleting the app lets go of the workload, which can be adopted again', async () => {
    const web = await site.addApp();
    const { owner } = belay;
    await owner.ended(
      await owner.patch(`/apps/${web.id}/env`, { set: pairs({ KEY: 'first-key' }) }),
    );
    await eventually(async () => expect(await web.pods()).toHaveLength(1));
    const { pid } = await web.ask();

    expect((await owner.ended(await owner.delete(`/apps/${web.id}`))).status).toBe('succeeded');
    expect((await web.ask()).pid).toBe(pid);
    await web.adopt();
    await owner.ended(await owner.patch(`/apps/${web.id}/env`, { set: pairs({ MORE: 'more' }) }));
    expect((await web.ask()).env).toMatchObject({ KEY: 'first-key', MORE: 'more' });
  });

  test('domains come from the Ingresses and HTTPRoutes that lead to the app', async () => {
    const web = await site.addApp({ idle: true });
    const { name } = web;
    await site.kubectl('expose', web.reference, '--port=80');
    const rules = [`--rule=shop.example.com/*=${name}:80`, '--rule=other.example.com/*=other:80'];
    await site.kubectl('create', 'ingress', name, ...rules);
    await site.kubectl('create', {
      apiVersion: 'gateway.networking.k8s.io/v1',
      kind: 'HTTPRoute',
      metadata: { name },
      spec: { hostnames: ['api.example.com'], rules: [{ backendRefs: [{ name, port: 80 }] }] },
    });
    await web.shows({ domains: ['api.example.com', 'shop.example.com'] });
    const agent = await belay.connect();
    expect((await agent.call('list_domains', { app: web.id })).items).toHaveLength(2);
  });
});

describe('changes made outside Belay', () => {
  test('show in history as external, and its own do not', async () => {
    const web = await site.addApp({ idle: true, env: { MODE: 'calm-at-first' } });
    const outside = async (kind: string, ...args: string[]) => {
      await site.kubectl(...args);
      await web.shows({
        job: { kind, actor: EXTERNAL, summary: expect.stringMatching(/^Changed/) },
      });
    };
    await belay.act(web, 'restart');
    await outside('deploy', 'set', 'image', web.reference, 'app=idle.test/app:2');
    await outside('env', 'set', 'env', web.reference, 'MODE=changed-by-kubectl');
    await site.kubectl('scale', web.reference, '--replicas=2');
    await outside('restart', 'rollout', 'restart', web.reference);
    await outside('stop', 'scale', web.reference, '--replicas=0');

    await web.shows({ state: 'stopped', version: '2', envVersion: 2 });
    expect((await web.history()).map(({ kind, actor }) => `${kind} ${actor.type}`)).toEqual([
      'stop external',
      'restart external',
      'env external',
      'deploy external',
      'restart member',
      'deploy external',
    ]);
  });

  test('a start from outside brings the changes that were waiting for one', async () => {
    const web = await site.addApp();
    await belay.act(web, 'stop');
    await belay.owner.patch(`/apps/${web.id}/env`, { set: pairs({ MODE: 'later' }) });
    await site.kubectl('scale', web.reference, '--replicas=1');
    await web.shows({ job: { kind: 'env', status: 'succeeded', actor: { type: 'system' } } });
    expect((await web.ask()).env.MODE).toBe('later');
  });

  test('a workload that is deleted is down until it is made anew', async () => {
    const web = await site.addApp({ idle: true });
    await site.kubectl('delete', web.reference);
    await web.shows({ health: 'down' });
    await objects.create(web.manifest);
    await web.shows({ health: 'healthy', job: { summary: expect.stringContaining('made anew') } });
    expect((await belay.act(web, 'restart')).status).toBe('succeeded');
  });
});

test('no literal is in the database or the log, and a namespace has one organization', async () => {
  const owner = ['--owner', 'rival@example.com'];
  const { stored, founded } = await belay.withDatabase(async (sql) => {
    const tables = await sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
    const all = tables.map(({ tablename }) => `SELECT row::text FROM ${tablename} AS row`);
    return {
      stored: JSON.stringify(await sql(all.join(' UNION ALL '))),
      founded: await belay.cli(['admin', 'create-org', '--name', 'Rival', ...owner]),
    };
  });
  expect(stored).toContain('DB_PASS');
  expect(stored + belay.log).not.toMatch(/literal-password|calm-at-first|changed-by-kubectl/);

  const rival = await belay.anonymous.signIn(
    owner[1]!,
    /Password: +(\S+)/.exec(founded.stdout)![1]!,
  );
  const project = await rival.post('/projects', { name: 'rival' });
  const { id }: Json = await rival.post(`/projects/${project.id}/environments`, { name: 'live' });
  const runtime = { ...site.plan().runtime, cluster: 'alias' };
  const replies = [
    await rival.request('GET', `/workloads?namespace=${site.namespace}`),
    await rival.request('POST', '/apps', { environmentId: id, name: 'web', runtime }),
  ];
  expect(replies.map(({ body }) => body.reason)).toEqual(['name-taken', 'name-taken']);
});
