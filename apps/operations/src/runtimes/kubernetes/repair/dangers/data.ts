import type { V1Container, V1ContainerStatus, V1Volume } from '@kubernetes/client-node';
import { boundsOf, isWorkload, kindOf, objectsOf, type Snapshot, topicOf } from '#domain';
import { relatedTo } from '../../spec/related.js';
import { allContainers, statusesOf } from '../../workload/pods.js';
import { replicasOf, templateOf } from '../../workload/workload.js';
import type { Proposal, Rule } from './proposal.js';

/** A hook that runs before an upgrade ends at most so long before the upgrade's first write. */
const HOOK_LEAD_MS = 10 * 60_000;

/** These end with their pod. Any other volume may outlast it, an inline CSI volume too: it can be a file share. */
const EPHEMERAL: (keyof V1Volume)[] = [
  'configMap',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'gitRepo',
  'image',
  'projected',
  'secret',
];

const CANNOT_PULL = /ImagePull|ImageNeverPull|InvalidImageName/;

const mayHoldData = (volume: V1Volume): boolean =>
  !EPHEMERAL.some((source) => volume[source]) && !volume.csi?.readOnly;

/** What has run may have migrated the data, which the old code may then destroy. */
const unlessAllowed =
  (rule: Rule): Rule =>
  (proposal) => {
    const { runtime } = proposal.app;
    return !(runtime.kind === 'kubernetes' && runtime.allowPastMigrations) && rule(proposal);
  };

export const pastImageOnVolume = unlessAllowed((proposal) => {
  const { workload } = proposal.before;
  const { spec } = templateOf(workload);
  const persistent = [
    ...(spec?.volumes ?? []).filter(mayHoldData),
    ...(workload.kind === 'StatefulSet' ? (workload.spec?.volumeClaimTemplates ?? []) : []).map(
      ({ metadata }) => metadata,
    ),
  ].map((volume) => volume?.name);
  const neverStarted = ({ state, restartCount }: V1ContainerStatus): boolean =>
    restartCount === 0 && CANNOT_PULL.test(state?.waiting?.reason ?? '');
  const started = allContainers(spec).find(
    (container) =>
      [...(container.volumeMounts ?? []), ...(container.volumeDevices ?? [])].some(({ name }) =>
        persistent.includes(name),
      ) && mayHaveRun(proposal, container, `/${container.name}/image`, neverStarted),
  );
  return (
    started && `goes back past an image of ${started.name} that has started on a persistent volume`
  );
});

export const pastInitContainer = unlessAllowed((proposal) => {
  const { initContainers = [] } = templateOf(proposal.before.workload).spec ?? {};
  const neverEnded = ({ state, lastState }: V1ContainerStatus): boolean =>
    state?.waiting?.reason !== 'PodInitializing' &&
    ![state, lastState].some((each) => each?.terminated?.exitCode === 0);
  const ended = initContainers.find(
    (container) =>
      container.restartPolicy !== 'Always' &&
      mayHaveRun(proposal, container, `initContainers/${container.name}/`, neverEnded),
  );
  return ended && `goes back past the init container ${ended.name}, which has run to its end`;
});

/**
 * Whether the repair takes back a change to this container that may have had its effect. It has not only
 * if it is the one change of its kind, and every pod that has it shows that it is stuck.
 *
 * @param part what the paths that count hold
 */
function mayHaveRun(
  { values, since, tree }: Proposal,
  { name }: V1Container,
  part: string,
  isStuck: (status: V1ContainerStatus) => boolean,
): boolean {
  const touches = ({ path }: { path: string }): boolean => path.includes(part);
  if (since.length === 0 || !values.some(touches)) return false;
  const [change, ...others] = since.filter(({ differences }) => differences.some(touches));
  const statuses = tree.newPods.map((pod) =>
    statusesOf(pod).find((status) => status.name === name),
  );
  // An earlier run of a CronJob may have got further, and be gone.
  const isStuckEverywhere =
    !tree.runs && statuses.length > 0 && statuses.every((status) => status && isStuck(status));
  return (
    others.length > 0 ||
    change?.good === true ||
    change?.healthAfter === 'healthy' ||
    !isStuckEverywhere
  );
}

/** A Service, a route or a count has no bearing on the data. */
export const pastHook = unlessAllowed(
  async ({ app, since: [first], history, values, hookRuns }) => {
    const changesWhatRuns = values.some(
      (each) =>
        kindOf(each.object) === 'configmap' ||
        (isWorkload(each.object) && topicOf(each) !== 'replicas'),
    );
    if (!first || !changesWhatRuns) return undefined;
    const runs = await hookRuns();
    if (!runs) return 'may go back past a hook Job, and Belay lacks the right to list Jobs';
    const previous = history.changes[history.changes.indexOf(first) + 1];
    const from = Math.max(first.at - HOOK_LEAD_MS, previous?.at ?? Date.parse(app.createdAt));
    return runs.some((at) => at > from) && 'goes back past a hook Job that has run to its end';
  },
);

const replicasIn = (snapshot: Snapshot | undefined, kind: string): number =>
  objectsOf<{ spec?: { replicas?: number } }>(snapshot, kind.toLowerCase())[0]?.value.spec
    ?.replicas ?? 0;

/** Each of its pods may hold data, or a vote. */
export const statefulReplicas: Rule = ({ before, after, target, specs }) => {
  const { kind } = before.workload;
  const [from, to] = [replicasOf(before.workload), replicasOf(after.workload)];
  const isBackUp = to > from && to === replicasIn(target ?? specs.good, kind);
  return (
    kind === 'StatefulSet' &&
    from !== to &&
    !isBackUp &&
    `changes a StatefulSet's replicas from ${from} to ${to}`
  );
};

/** The app may be a singleton, such as a scheduler, or the only writer of a volume. */
export const firstReplica: Rule = ({ app, before, after, history, specs }) => {
  const { workload, contents } = before;
  const { minReplicas, maxReplicas } = boundsOf(app);
  const snapshots = [
    specs.good,
    ...history.changes.filter(({ reverted }) => !reverted).flatMap(({ from, to }) => [from, to]),
  ];
  const most = Math.max(
    replicasOf(workload),
    ...snapshots.map((snapshot) => replicasIn(snapshot, workload.kind)),
    ...relatedTo(workload, contents).horizontalpodautoscaler.map(
      ({ spec }) => spec?.maxReplicas ?? 0,
    ),
  );
  return (
    (minReplicas ?? maxReplicas) === undefined &&
    most <= 1 &&
    replicasOf(after.workload) > 1 &&
    'adds a replica to an app that has only ever had one, and has no bounds'
  );
};
