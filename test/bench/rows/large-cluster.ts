import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { PatchStrategy } from '@kubernetes/client-node';
import pg from 'pg';
import { extent, median, sum } from 'simple-statistics';
import { addNamespace, objects, setUpCluster } from '../../k8s/support/cluster.js';
import { eventually } from '../../support/wait.js';
import { callAs, send } from '../calls.js';
import { idleCpu } from '../cpu.js';
import { type Figure, ratio, ratioOfMeans } from '../figures.js';
import { p50Of, sampleBySample, timed } from '../measure.js';
import { connectUnlimited, memoryOf, type Rig, type Row } from '../rig.js';
import { adopting, fill } from '../workloads.js';

const SAMPLES = 100;
const EDITS = 10;
/** A prime, so that stepping by it visits the apps in no order that would help a cache. */
const STRIDE = 7919;

/** Each with what its answer must hold. All but `list_apps` are given an app. */
const READS = {
  get_app: /"health":"healthy"/,
  list_apps: /\d+ apps, newest first/,
  get_app_logs: /stand-in log/,
  describe_app: /"instances":\[\{/,
  diagnose_app: /"findings":\[\]/,
  list_changes: /"items":\[/,
};

type Side = Awaited<ReturnType<typeof adopting>> & { namespaces: string[] };

export const largeCluster: Row = async (rig) => {
  const { workloads, perNamespace = workloads } = rig.options;
  await setUpCluster();
  const [many, few] = [workloads, Math.ceil(workloads / 10)];
  const places = [await filled(many, perNamespace), await filled(few, perNamespace)] as const;
  const large = { ...(await adopting(rig, places[0], many)), namespaces: places[0] };
  const small = { ...(await adopting(rig, places[1], few)), namespaces: places[1] };
  const against = `with ${many} workloads, against ${few}`;
  return [
    ...(await atRest(rig, large, small, against)),
    ...(await reads(rig, large, small, against)),
    await timelineLag(rig, large),
  ];
};

async function filled(count: number, perNamespace: number) {
  const namespaces: string[] = [];
  for (let left = count; left > 0; left -= perNamespace) {
    namespaces.push(await addNamespace());
    await fill(namespaces.at(-1)!, Math.min(left, perNamespace));
  }
  return namespaces;
}

async function atRest(rig: Rig, large: Side, small: Side, against: string): Promise<Figure[]> {
  const { rounds, idleSeconds } = rig.options;
  const groups = [large, small].map(({ belay }) => rig.processesOf(belay));
  const cpu = (await idleCpu(groups, rounds, idleSeconds)) as [number, number][];
  const megabytes = async ({ belay }: Side) =>
    sum(await Promise.all(belay.running().map(memoryOf)));
  const [more, less] = [await megabytes(large), await megabytes(small)];
  return [
    ratioOfMeans(`idle CPU ${against}`, cpu, '% of a core', { atMost: 2 }),
    {
      measure: 'resident memory for each further workload',
      value: (1000 * (more - less)) / (large.apps.length - small.apps.length),
      unit: 'KB',
      target: { atMost: 150 },
      detail: `${more.toFixed(0)} against ${less.toFixed(0)} MB`,
    },
  ];
}

async function reads(rig: Rig, large: Side, small: Side, against: string) {
  const figures: Figure[] = [];
  for (const [name, expected] of Object.entries(READS)) {
    const sampler = async ({ belay, apps }: Side) => {
      const agent = await connectUnlimited(belay);
      let turn = 0;
      return () => {
        const args = name === 'list_apps' ? {} : { app: apps[(++turn * STRIDE) % apps.length].id };
        return timed(() => send(callAs(agent, belay, { name, args, expected })));
      };
    };
    const sides = [await sampler(large), await sampler(small)] as const;
    const pairs = await sampleBySample(rig.options.rounds, SAMPLES, ...sides);
    figures.push(ratio(`p50 of ${name} ${against}`, pairs, 'ms', { atMost: 1.2 }));
  }
  return figures;
}

/** It reads the table, since a tool might bring the timeline up to date before it answers. */
async function timelineLag(rig: Rig, { belay, namespaces }: Side): Promise<Figure> {
  const namespace = namespaces[0]!;
  const seenAt = await watchWithKubectl(rig, namespace);
  const database = new pg.Client(belay.env.DATABASE_URL);
  await database.connect();
  rig.atEnd(() => database.end());

  let edits = 0;
  const lag = async () => {
    const name = `web-${edits++}`;
    const app = await belay.owner.get(`/apps/${encodeURIComponent(`shop/${namespace}/${name}`)}`);
    const image = `idle.test/app:${Date.now()}`;
    await setImage(namespace, name, image);
    const inTimeline = `SELECT FROM changes WHERE app_id = $1 AND kind = 'outside'`;
    const deadline = performance.now() + 30_000;
    while ((await database.query(inTimeline, [app.id])).rowCount === 0) {
      if (performance.now() > deadline) throw new Error(`The timeline lacks the change to ${name}`);
      await sleep(5);
    }
    const recordedAt = performance.now();
    return (recordedAt - (await seenAt(image))) / 1000;
  };
  const rounds: number[] = [];
  while (rounds.length <= rig.options.rounds) rounds.push(await p50Of(EDITS, lag));
  const counted = rounds.slice(1);
  return {
    measure: 'from an outside change to its place in the timeline, behind kubectl get --watch',
    value: median(counted),
    unit: 's',
    target: { atMost: 1 },
    detail: `rounds ${extent(counted)
      .map((each) => each.toFixed(3))
      .join(' to ')}`,
  };
}

function setImage(namespace: string, name: string, image: string) {
  const spec = { template: { spec: { containers: [{ name: 'app', image }] } } };
  const patch = { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { namespace, name }, spec };
  return objects.patch(
    patch,
    undefined,
    undefined,
    'bench',
    undefined,
    PatchStrategy.StrategicMergePatch,
  );
}

/** Resolves, once kubectl watches, to a way to ask when it first printed an image. */
async function watchWithKubectl(rig: Rig, namespace: string) {
  const images = 'custom-columns=IMAGE:.spec.template.spec.containers[0].image';
  const kubectl = rig.start(
    ['kubectl', 'get', 'deployments', '--watch', '--namespace', namespace, '--output', images],
    { KUBECONFIG: process.env.KUBECONFIG, KUBECACHEDIR: process.env.KUBECACHEDIR },
  );
  const printed = new Map<string, number>();
  createInterface(kubectl.process.stdout!).on('line', (line) => {
    const image = line.trim();
    if (!printed.has(image)) printed.set(image, performance.now());
  });
  await kubectl.says(/idle\.test/);
  return (image: string) =>
    eventually(() => {
      if (!printed.has(image)) throw new Error(`kubectl has not printed ${image}`);
      return printed.get(image)!;
    });
}
