// Real Helm installs the chart, and its pods run as the API server admitted them.
import { Agent } from '../support/agent.js';
import { NO_BUDGETS } from '../support/harness.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';
import { eventually } from '../support/wait.js';
import { Network } from './containers.js';
import { SERVICES, signIn } from './expectations.js';
import { Release } from './helm.js';
import { createSecret, get, kubectl, namesOf, secret } from './kubectl.js';
import { Pod } from './pods.js';
import { startServers } from './servers.js';
import { run } from './shell.js';
import { Workload } from './workload.js';

const SHAPES = [
  { shape: 'services', helm: 'Helm 4', components: SERVICES, kept: ['Secret/belay-keys'] },
  {
    shape: 'trial',
    helm: 'Helm 3',
    components: ['trial'],
    kept: ['PersistentVolumeClaim/belay-data', 'Secret/belay-keys'],
  },
] as const;

/** One of the pods that the Deployment's present template has made. */
const podOf = (component: string) =>
  eventually(() => {
    const { annotations } = get('deployment', `belay-${component}`).spec.template.metadata;
    const pod = get('pods', `--selector=app.kubernetes.io/component=${component}`).items.find(
      ({ metadata }: Json) =>
        metadata.annotations['checksum/settings'] === annotations['checksum/settings'],
    );
    expect(pod).toBeDefined();
    return pod;
  });

async function valuesForServers(network: Network) {
  const { authority, databaseUrl, redisUrl } = await startServers(network);
  kubectl(['create', 'configmap', 'authorities', `--from-literal=bundle.pem=${authority}`]);
  createSecret('postgres', { uri: databaseUrl });
  return {
    database: { existingSecret: 'postgres', key: 'uri' },
    redis: { url: redisUrl },
    privateCa: { existingConfigMap: 'authorities', key: 'bundle.pem' },
  };
}

describe.each(SHAPES)('the chart as $shape, by $helm', ({ shape, helm, components, kept }) => {
  const release = new Release(helm);
  let network: Network;
  let values: object;
  let pods: Pod[] = [];
  let operated: Workload;
  let read: Workload;
  let owner: Person;
  let agent: Agent;
  let environmentId: string;

  const url = () => pods[0]!.url('http');
  const stopPods = () => Promise.all(pods.map(({ child }) => child.end('SIGKILL')));

  async function startPods() {
    pods = [];
    for (const component of components) pods.push(new Pod(network, await podOf(component)));
    for (const pod of pods) await pod.connect();
    await Promise.all(pods.map((pod) => pod.start()));
    // `belay up` is ready a moment before it has made the first owner.
    if (shape === 'trial') await pods[0]!.child.says(/Belay is running/);
  }

  async function signInAsTheNotesSay(notes: string) {
    const [command] = /kubectl .* get secret .*/.exec(notes)!;
    const [, email] = /Sign in at \S+ as ([^\s,]+)/.exec(notes)!;
    owner = await signIn(url(), email!, run(['sh', '-c', command]).trim());
  }

  const diagnosisOfCrash = ({ id }: Workload) =>
    eventually(async () => {
      const diagnosis = await agent.call('diagnose_app', { app: id });
      expect(JSON.stringify(diagnosis)).toContain('fatal: told to crash');
      return diagnosis;
    });

  beforeAll(async () => {
    network = new Network();
    kubectl(['apply', '--filename=k8s/base/namespace.yaml']);
    [operated, read] = [new Workload(`shop-${shape}`), new Workload(`bank-${shape}`)];
    values = {
      shape,
      ownerEmail: 'owner@example.com',
      namespaces: [
        { name: operated.namespace, access: 'operate' },
        { name: read.namespace, access: 'read' },
      ],
      ...(shape === 'services' && (await valuesForServers(network))),
    };
    const notes = release.install(values);
    await startPods();
    await signInAsTheNotesSay(notes);

    const project = await owner.post('/projects', { name: 'shop' });
    const environments = `/projects/${project.id}/environments`;
    environmentId = (await owner.post(environments, { name: 'production' })).id;
    const { id, key } = await owner.post('/connections', {
      agent: 'Claude Code',
      name: 'on-call',
      role: 'responder',
      grant: { projects: [project.id] },
      limits: NO_BUDGETS,
    });
    agent = new Agent(url, id, key);
  }, 180_000);

  afterAll(async () => {
    await network.close();
    operated.remove();
    read.remove();
    kubectl(['delete', 'namespace', 'belay']);
  });

  it('lets an agent diagnose and repair a workload in a namespace to operate', async () => {
    await operated.adopt(owner, environmentId);
    operated.break();
    const { next } = await diagnosisOfCrash(operated);
    expect(next.tool).toBe('restore_app');
    const job = await agent.ended(await agent.call(next.tool, next.arguments));
    expect(job).toMatchObject({ status: 'succeeded' });
    expect(operated.env).not.toContain('CRASH');
  });

  it('lets it diagnose one in a namespace to read, and names the right that a change lacks', async () => {
    await read.adopt(owner, environmentId);
    read.break();
    await diagnosisOfCrash(read);
    const [{ id: before }] = (await owner.get(`/changes?app=${read.id}`)).items;
    for (const [tool, more] of Object.entries({ restart_app: {}, restore_app: { before } })) {
      expect(await agent.call(tool, { app: read.id, ...more })).toMatchObject({
        reason: 'runtime-unavailable',
        message: expect.stringMatching(/may not: .*patch deployments/),
      });
    }
    expect(read.env).toContain('CRASH');
  });

  it('logs its jobs where `kubectl logs` shows it', () => {
    expect(pods.map(({ child }) => child.stdout).join('')).toContain(`"appId":"${operated.id}"`);
  });

  it('reaches no namespace that is not listed, nor its own', async () => {
    for (const namespace of ['default', 'belay']) {
      await expect(owner.get(`/workloads?namespace=${namespace}`)).rejects.toThrow('forbidden');
    }
  });

  if (shape === 'services') {
    it('reaches Redis under the private authority', async () => {
      for (const pod of pods) {
        const metrics = await (await fetch(`${pod.url('metrics')}/metrics`)).text();
        expect(metrics).toMatch(/^belay_redis_up 1$/m);
      }
    });
  }

  it('replaces the pods in an upgrade that changes a setting, and keeps the data', async () => {
    const [before, keys] = [pods[0]!.manifest.metadata.uid, secret('belay-keys')];
    release.upgrade({ ...values, settings: { BELAY_AUDIT_RETENTION_DAYS: 90 } });
    await stopPods();
    await startPods();
    expect(pods[0]!.manifest.metadata.uid).not.toBe(before);
    expect(secret('belay-keys')).toEqual(keys);
    const job = await agent.ended(await agent.call('restart_app', { app: operated.id }));
    expect(job).toMatchObject({ status: 'succeeded' });
  });

  it('leaves only the keys and the data at an uninstall, and no right', async () => {
    await stopPods();
    release.uninstall();
    const kinds =
      'all,secrets,configmaps,persistentvolumeclaims,serviceaccounts,roles,rolebindings';
    await eventually(() => {
      const { items } = get(kinds, '--all-namespaces', '--selector=app.kubernetes.io/name=belay');
      expect(namesOf(items)).toEqual(kept);
    });
  });

  it('opens that data when it is installed again', async () => {
    const notes = release.install(values);
    await startPods();
    await signInAsTheNotesSay(notes);
    const { items } = await owner.get(`/apps/${operated.id}/deployments`);
    expect(items.slice(0, 2)).toMatchObject([{ kind: 'restart' }, { kind: 'restore' }]);
  });
});
