import type { V1Pod } from '@kubernetes/client-node';
import { Refusal } from '#contracts';
import type { InstanceLog, LogSource } from '../runtime.js';
import { ignoring } from './cluster/errors.js';
import type { LogRequest, NamespaceApi } from './cluster/namespace-api.js';
import { lastingProblemOf, type Moment, podsToJudge } from './health/health.js';
import { worst } from './health/pod-problems.js';
import { isPatchedFor, MARKS } from './workload/marks.js';
import { isLeaving, visiblePods, type WorkloadTree } from './workload/tree.js';
import { allContainers, statusesOf } from './workload/pods.js';
import { annotationsOf, nameOf } from './workload/metadata.js';

const WINDOW_BYTES = 4 * 1024 * 1024;
const MOST_LINES = 10_000;
const FEWEST_LINES = 10;
/** The mask reads the lines before those that it shows. */
const MARGIN_LINES = 100;
const STAMPED = /^(\d{4}-\d\d-\d\dT\S+) (.*)$/s;

export type LogTarget = Pick<LogRequest, 'name' | 'container' | 'previous'>;

/**
 * Unless told otherwise: the failing container of the failing pod, else the app's own container in
 * the newest pod.
 */
export function chooseLog(
  tree: WorkloadTree,
  source: LogSource,
  ownContainer: string,
  moment: Moment,
): LogTarget | Refusal | undefined {
  const pods = podsOf(tree, source).toReversed();
  if (source.instance !== undefined && pods.length === 0) {
    const known = visiblePods(tree).slice(-10).map(nameOf).join(', ') || 'none';
    return new Refusal('invalid-arguments', `instance: the app's pods are ${known}.`);
  }
  // What an earlier run of a CronJob had is no problem any more.
  const telling = tree.runs ? podsToJudge(tree) : pods;
  const problems = pods.map((pod) =>
    telling.includes(pod) ? lastingProblemOf(pod, tree, moment) : undefined,
  );
  const problem = worst(problems);
  const pod = problem
    ? pods[problems.indexOf(problem)]
    : (pods.find((each) => !isLeaving(each)) ?? pods[0]);
  if (!pod) return undefined;

  const known = allContainers(pod.spec).map(({ name }) => name);
  if (source.container !== undefined && !known.includes(source.container)) {
    return new Refusal('invalid-arguments', `container: the pod has ${known.join(', ')}.`);
  }
  const crashed = problem?.cause.exitCode === undefined ? undefined : problem.container;
  const container = source.container ?? problem?.container ?? ownContainer;
  // The run that crashed is asked for as the previous one: a new one may begin at any moment.
  const { state } = statusesOf(pod).find(({ name }) => name === container) ?? {};
  const { previous = container === crashed && !state?.terminated } = source;
  return { name: nameOf(pod), container, previous };
}

function podsOf(tree: WorkloadTree, { instance, applyId }: LogSource): V1Pod[] {
  const pods = visiblePods(tree);
  if (instance !== undefined) return pods.filter((pod) => nameOf(pod) === instance);
  if (applyId === undefined) return pods;
  if (!tree.runs && isPatchedFor(tree.workload, applyId)) return tree.newPods;
  return pods.filter((pod) => annotationsOf(pod)[MARKS.restartedBy] === applyId);
}

/** The server's byte limit cuts off the end, not the start: so ask for fewer lines until they fit. */
export async function readLog(
  api: NamespaceApi,
  target: LogTarget,
  wanted = MOST_LINES,
): Promise<InstanceLog> {
  const asked = Math.min(wanted + MARGIN_LINES, MOST_LINES);
  for (let tailLines = asked; ; tailLines = Math.ceil(tailLines / 10)) {
    // 400: the container has not started, or has had no run before this one.
    const request = { ...target, tailLines, limitBytes: WINDOW_BYTES };
    const text = (await api.log(request).catch(ignoring(400, 404))) ?? '';
    if (Buffer.byteLength(text) >= WINDOW_BYTES && tailLines > FEWEST_LINES) continue;
    const lines = (text ? text.replace(/\n$/, '').split('\n') : []).map((line) => {
      const [, at = null, rest = line] = STAMPED.exec(line) ?? [];
      return { at, text: rest };
    });
    const cutAtStart = lines.length >= tailLines || tailLines < asked;
    return { lines, cutAtStart, partial: cutAtStart && tailLines === asked && asked < MOST_LINES };
  }
}
