import { loadClusters } from '../../apps/operations/src/runtimes/kubernetes/cluster/kubeconfig.js';
import { WatchCache } from '../../apps/operations/src/runtimes/kubernetes/cluster/watch-cache.js';
import {
  type HoldsLease,
  NamespaceApi,
} from '../../apps/operations/src/runtimes/kubernetes/cluster/namespace-api.js';
import { patchOnce } from '../../apps/operations/src/runtimes/kubernetes/apply/patcher.js';
import { pairs } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { AS_SERVICES } from '../support/shapes.js';
import { eventually, times } from '../support/wait.js';
import { BELAY_KUBECONFIG, belaysRequests, bounceApiServer, objects } from './support/cluster.js';
import { useSite, type Workload } from './support/site.js';

const site = useSite();
const { belay } = site;

const belaysApi = (holdsLease?: HoldsLease) =>
  new NamespaceApi(loadClusters(BELAY_KUBECONFIG, false).get('test')!, site.namespace, holdsLease);

const patchesOf = ({ name }: Workload) =>
  belaysRequests().filter(
    ({ verb, objectRef }) =>
      verb === 'patch' && objectRef.namespace === site.namespace && objectRef.name === name,
  );

/** An env change whose job has patched, and waits for its pods to settle. */
async function patchedAndOpen(web: Workload) {
  await web.configure({ settleSeconds: 5 });
  const answer = await belay.owner.patch(`/apps/${web.id}/env`, { set: pairs({ MODE: 'new' }) });
  await web.shows({ job: { status: 'running', steps: [{}, {}, { name: 'verifying' }] } });
  return answer;
}

describe('a job may run twice, and acts once', () => {
  test('its worker is killed after the patch: one rollout, and one final event', async () => {
    const web = await site.addApp({ idle: true });
    const answer = await patchedAndOpen(web);
    await belay.stop('SIGKILL', 'operations');
    const patches = patchesOf(web).length;
    await belay.start();

    expect((await belay.owner.ended(answer)).status).toBe('succeeded');
    expect(patchesOf(web)).toHaveLength(patches);
    expect(await web.replicaSets()).toHaveLength(2);
    const { ends, leases } = await belay.withDatabase(async (sql) => ({
      ends: await sql(`SELECT FROM events WHERE stream_id = $1 AND type = 'job.ended'`, [web.id]),
      leases: await sql('SELECT attempts FROM job_leases WHERE app_id = $1', [web.id]),
    }));
    expect(ends).toHaveLength(1);
    expect(leases).toEqual([{ attempts: 2 }]);
  });

  // It takes a second replica to take the job over.
  (AS_SERVICES ? test : test.skip)(
    'its worker is paused past its lease, and wakes after a later job',
    async () => {
      const web = await site.addApp({ idle: true });
      const answer = await patchedAndOpen(web);
      const { child } = belay
        .running('operations')
        .find(({ child }) => child.output.includes(answer.job.id))!;
      const requests: Promise<Json>[] = [];

      child.process.kill('SIGSTOP');
      try {
        expect((await belay.owner.ended(answer)).status).toBe('succeeded');
        // Some of these go to the replica that sleeps. All are one call, by their key.
        const owner = belay.owner.with({ 'idempotency-key': 'later' });
        for (let n = 0; n < 8; n++)
          requests.push(owner.post(`/apps/${web.id}/actions`, { action: 'stop' }));
        expect((await belay.owner.ended(await Promise.any(requests))).status).toBe('succeeded');
      } finally {
        child.process.kill('SIGCONT');
      }
      const before = await web.live();
      await Promise.all(requests);
      // A shutdown waits for the woken worker to finish whatever it does.
      await child.end();
      await belay.start();

      expect((await web.live()).metadata.generation).toBe(before.metadata.generation);
      expect(await web.replicaSets()).toHaveLength(2);
      expect(await web.history()).toMatchObject([
        { kind: 'stop', status: 'succeeded' },
        { kind: 'env', status: 'succeeded' },
        { kind: 'deploy' },
      ]);
    },
  );

  test('its worker sleeps between the check of its lease and the patch: no later job is overwritten', async () => {
    const web = await site.addApp({ idle: true });
    const stop = {
      jobId: 'job_old',
      applyId: 'job_old',
      fence: 0,
      container: 'app',
      scale: 'down',
    } as const;

    let later: { id: string } | undefined;
    const api = belaysApi(async () => {
      if (later) return false;
      later = await belay.act(web, 'restart');
      return true;
    });
    await patchOnce(api, web.reference, stop);
    const { metadata, spec } = await web.live();
    expect([spec.replicas, metadata.annotations['belay/revision']]).toEqual([1, later!.id]);
  });

  test('a worker that has lost its lease deletes no pod and makes no Secret', async () => {
    const web = await site.addApp({ idle: true });
    const api = belaysApi(async () => false);
    const { items: pods } = await api.list('pods');
    const pod = pods.find(({ metadata }) => metadata?.name?.startsWith(web.name))!;
    const secret = { metadata: { name: 'too-late' } };

    await api.delete('pods', pod);
    await api.create('secrets', secret);
    await expect(belaysApi().create('secrets', secret)).rejects.toThrow('Only a job');
    const { items } = await api.list('pods', {
      fieldSelector: `metadata.name=${pod.metadata?.name}`,
    });
    expect(items.map(({ metadata }) => metadata?.deletionTimestamp)).toEqual([undefined]);
    expect(await api.secret('too-late')).toBeUndefined();
  });
});

test('50 rollouts run at once', async () => {
  const webs = await times(50, () => site.plan({ idle: true }));
  await Promise.all(webs.map(({ manifest }) => objects.create(manifest)));
  await site.kubectl('wait', '--for=condition=Available', '--timeout=60s', 'deployments', '--all');
  for (const web of webs) web.id = (await web.askToAdopt()).body.id;

  // With no node for its new pod, no rollout can end before all have begun.
  await site.kubectl('cordon', 'standin');
  const restart = ({ id }: Workload) =>
    belay.owner.post(`/apps/${id}/actions`, { action: 'restart' });
  const answers = await Promise.all(webs.map(restart));
  await eventually(async () => {
    const pending = await site.kubectl(
      'get',
      'pods',
      '-o=name',
      '--field-selector=status.phase=Pending',
    );
    expect(pending.trim().split('\n')).toHaveLength(50);
  }).finally(() => site.kubectl('uncordon', 'standin'));

  const jobs = await Promise.all(answers.map((answer) => belay.owner.ended(answer)));
  expect(jobs.map(({ status }) => status)).toEqual(webs.map(() => 'succeeded'));
}, 180_000);

test('a watch from a version that the server has forgotten lists again', async () => {
  const api = belaysApi();
  const closing = new AbortController();
  const errors: Json[] = [];
  const cache = new WatchCache(
    {
      list: () => api.list('httproutes'),
      watch(query, onEvent, signal) {
        const from = errors.length > 0 ? query : { ...query, resourceVersion: '1' };
        const noting = (type: string, object: unknown) => {
          if (type === 'ERROR') errors.push(object);
          onEvent(type, object);
        };
        return api.watch('httproutes', from, noting, signal);
      },
    },
    closing.signal,
  );
  try {
    await eventually(() => expect(errors).toMatchObject([{ code: 410 }]));
    await site.kubectl('create', {
      apiVersion: 'gateway.networking.k8s.io/v1',
      kind: 'HTTPRoute',
      metadata: { name: 'late' },
    });
    await eventually(() => expect(cache.items).toMatchObject([{ metadata: { name: 'late' } }]));
  } finally {
    closing.abort();
  }
});

test('watches, and an open job, survive a restart of the API server', async () => {
  const web = await site.addApp({ idle: true });
  const answer = await patchedAndOpen(web);
  await bounceApiServer();

  expect((await belay.owner.ended(answer)).status).toBe('succeeded');
  await site.kubectl('set', 'image', web.reference, 'app=idle.test/app:crash');
  await web.shows({ version: 'crash', health: 'degraded' });
}, 180_000);
