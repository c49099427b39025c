import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addNamespace, kubectl, setUpCluster } from '../../k8s/support/cluster.js';
import { eventually } from '../../support/wait.js';
import { accessLog } from '../access-log.js';
import { type Call, callAs, send } from '../calls.js';
import { type Figure, ratio } from '../figures.js';
import { sampleBySample, timed } from '../measure.js';
import { startPeer } from '../peer.js';
import { connectUnlimited, type Rig, type Row } from '../rig.js';
import { addWorkload, adopting, allAvailable } from '../workloads.js';

const SAMPLES = 100;
const LOG_BYTES = 100_000;
const LINES = 100;

/** Prints an access log, in which now and then a line has its Secret. Then it waits, or dies if it has no MODE. */
const SCRIPT = `cat "$1"; echo the end; [ -n "$MODE" ] || { echo 'fatal: no MODE'; exit 1; }; exec sleep infinity`;

/** The Deployment `web` with one pod, and a way to ask Belay and the peer about it. */
async function watched(rig: Rig) {
  await setUpCluster();
  const namespace = await addNamespace();
  const log = join(process.env.TEST_CLUSTER_DIR!, 'access.log');
  writeFileSync(log, accessLog(LOG_BYTES));
  await addWorkload(namespace, 'web', {
    idle: false,
    edit(manifest, container) {
      // With the default strategy the old pod would go on serving, and a bad change would be no outage.
      manifest.spec.strategy = { type: 'Recreate' };
      container.command = ['/bin/sh', '-c', SCRIPT, 'sh', log];
      delete container.readinessProbe;
    },
  });
  await allAvailable(namespace);
  const { belay, apps } = await adopting(rig, [namespace], 1);
  const agent = await connectUnlimited(belay);
  const peer = await startPeer(rig);
  const theirs = (name: string, args: object, expected: RegExp) =>
    peer({ name, args: { namespace, ...args }, expected });
  return {
    namespace,
    ours: (name: string, args: object, expected: RegExp) =>
      callAs(agent, belay, { name, args: { app: apps[0].id, ...args }, expected }),
    theirs,
  };
}

const podIn = (namespace: string) =>
  kubectl('get', 'pods', '-n', namespace, '-o', 'jsonpath={.items[0].metadata.name}');

/** Sends one after another, and gives the answers. */
async function sendAll(calls: Call[]) {
  const answers: string[] = [];
  for (const call of calls) answers.push(await send(call));
  return answers;
}

/** What a model reads of an answer. The peer sends its JSON as an event. */
const textOf = (answer: string): string =>
  JSON.parse(answer.slice(answer.indexOf('{'))).result.content[0].text;

async function timesOf({ options }: Rig, ours: Call[], theirs: Call[]) {
  await eventually(() => sendAll([...ours, ...theirs]));
  const timing = (calls: Call[]) => () => timed(() => sendAll(calls));
  return sampleBySample(options.rounds, SAMPLES, timing(ours), timing(theirs));
}

export const podLogs: Row = async (rig) => {
  const { namespace, ours, theirs } = await watched(rig);
  const pairs = await timesOf(
    rig,
    [ours('get_app_logs', { lines: LINES }, /token=•.*the end","lines":100/)],
    [theirs('pods_log', { name: await podIn(namespace), tail: LINES }, /the end/)],
  );
  return [ratio('p50 of 100 masked log lines, against pods_log', pairs, 'ms', { atMost: 1.5 })];
};

export const diagnose: Row = async (rig) => {
  const { namespace, ours, theirs } = await watched(rig);
  const compare = async (what: string, diagnosis: RegExp, previous: boolean): Promise<Figure[]> => {
    const one = [ours('diagnose_app', {}, diagnosis)];
    await eventually(() => sendAll(one));
    const five = [
      theirs(
        'resources_get',
        { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
        /replicas/,
      ),
      theirs('pods_list_in_namespace', { labelSelector: 'app=web' }, /web-/),
      theirs('events_list', {}, /ScalingReplicaSet/),
      theirs('resources_get', { apiVersion: 'v1', kind: 'Service', name: 'web' }, /clusterIP/),
      theirs('pods_log', { name: await podIn(namespace), previous }, /the end/),
    ];
    const pairs = await timesOf(rig, one, five);
    const answers = [await sendAll(one), await sendAll(five)];
    const bytes = (part: (answer: string) => string) =>
      [answers.map((each) => Buffer.byteLength(each.map(part).join('')))] as [number, number][];
    return [
      ratio(`p50 of diagnose_app of ${what}, against five calls`, pairs, 'ms', { atMost: 1 }),
      ratio('the bytes of its text', bytes(textOf), 'bytes', { atMost: 0.2 }),
      ratio(
        'of the whole answer, which has that as structured content too',
        bytes(String),
        'bytes',
        { atMost: 0.2 },
      ),
    ];
  };
  const sound = await compare('a sound app', /"findings":\[\]/, false);
  await kubectl('set', 'env', 'deployment/web', 'MODE-', '-n', namespace);
  const crashing = /"cause":"crash-loop".*"next":/;
  return [...sound, ...(await compare('a crash loop', crashing, true))];
};
