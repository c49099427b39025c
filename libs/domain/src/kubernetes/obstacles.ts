import { type Action, type Field, type Owner, Refusal, type WorkloadFacts } from '#contracts';
import type { App } from '../apps/app.js';
import { JOB_KINDS } from '../jobs/kinds/index.js';
import { isCronJob, unfitRefusal } from './kinds.js';
import { pausesSyncs } from './sources.js';

const TELL = { advice: 'Tell a person.' };

const IN_GIT = 'Change it in git, or take that field out of git';

const OWNERS: Record<Owner['type'], { title: string; wayOut: string }> = {
  'argo-cd': { title: 'Argo CD', wayOut: IN_GIT },
  flux: { title: 'Flux', wayOut: IN_GIT },
  keda: { title: 'KEDA', wayOut: 'Pause the ScaledObject with autoscaling.keda.sh/paused' },
  operator: { title: 'An operator', wayOut: 'Change that resource instead' },
  flagger: { title: 'Flagger', wayOut: 'Release it through the Canary' },
  'argo-rollouts': { title: 'Argo Rollouts', wayOut: 'Act on the Rollout instead' },
};

export const describeOwner = ({ type, name }: Owner): string =>
  name ? `${OWNERS[type].title} (${name})` : OWNERS[type].title;

/** @param releaser Flagger or Argo Rollouts, as `describeOwner` names it */
export const describeReleaser = (releaser: string): string =>
  `${releaser} serves it from pods of its own.`;

type Part = { title: string; ownerIn: (owners: WorkloadFacts['owners']) => Owner | undefined };

const WHOLE: Part = { title: 'the workload', ownerIn: ({ whole }) => whole };

const RESTART: Part = {
  title: "the pod template's annotations",
  ownerIn: ({ restart }) => restart,
};

/** What each field of a spec is in a workload. */
const PARTS: Record<Field, Part> = {
  state: { title: 'the replica count', ownerIn: ({ replicas, whole }) => replicas ?? whole },
  release: { title: 'the image', ownerIn: ({ image, whole }) => image ?? whole },
  env: WHOLE,
  process: WHOLE,
  workload: WHOLE,
};

/** Why an action on a workload would not work, or would not hold. */
export function actionObstacle(app: App, action: Action, byAgent: boolean): Refusal | undefined {
  if (!app.workload) return undefined;
  const { owners } = app.workload.facts;
  const { writes, replacesPods, leaves } = JOB_KINDS[action];
  const keepsRunning = leaves === 'running' && app.state === 'running';
  const fields = writes.filter((field) => field !== 'state' || !keepsRunning);
  const partOf = (field: Field): Part =>
    field === 'state' && isCronJob(app) ? { ...PARTS.state, title: '`suspend`' } : PARTS[field];
  const parts = [...fields.map(partOf), WHOLE, ...(replacesPods ? [RESTART] : [])];
  return (
    lost(app) ??
    unfitRefusal(app, action) ??
    readOnlyRefusal(app.workload.facts, action) ??
    // A paused rollout still scales down, and a person's stop always gets through.
    (leaves === 'stopped' && !byAgent ? undefined : paused(app)) ??
    (replacesPods ? keptPodsRefusal(app.workload.facts) : undefined) ??
    parts.map(({ title, ownerIn }) => managedRefusal(app, ownerIn(owners), title)).find(Boolean)
  );
}

/** The same, for a change to these variables. */
export function envObstacle(app: App, names: string[]): Refusal | undefined {
  if (!app.workload) return undefined;
  const { whole, env, allEnv, restart } = app.workload.facts.owners;
  const owned = names.filter((name) => allEnv ?? Object.hasOwn(env, name));
  return (
    lost(app) ??
    readOnlyRefusal(app.workload.facts) ??
    suppliedRefusal(app, names) ??
    (app.state === 'running' ? (paused(app) ?? keptPodsRefusal(app.workload.facts)) : undefined) ??
    managedRefusal(app, whole, 'the workload') ??
    managedRefusal(app, owned.map((name) => allEnv ?? env[name])[0], owned.join(', '), owned) ??
    (app.state === 'running' ? managedRefusal(app, restart, RESTART.title) : undefined)
  );
}

export function suppliedRefusal({ workload }: App, names: string[]): Refusal | undefined {
  const supplied = workload?.facts.supplied ?? {};
  const name = names.find((each) => Object.hasOwn(supplied, each));
  if (name === undefined) return undefined;
  const message = `${name} is supplied by ${supplied[name]}, which is not Belay's. Nothing was changed.`;
  return new Refusal('name-attached', message, {
    advice: 'Leave that name out, and tell a person if it must change.',
    names: [name],
  });
}

function lost({ workload }: App): Refusal | undefined {
  if (!workload?.lost) return undefined;
  return new Refusal('wrong-state', "The app's workload, or its container, is gone.", TELL);
}

/** A stop is one patch, so it needs no other right. */
export function readOnlyRefusal(
  { lacking = [] }: WorkloadFacts,
  action?: Action,
): Refusal | undefined {
  const needed = lacking.filter((right) => action !== 'stop' || right.startsWith('patch '));
  if (needed.length === 0) return undefined;
  return new Refusal(
    'runtime-unavailable',
    `In that namespace Belay may only read. It may not: ${needed.join(', ')}. A person can grant those by k8s/managed-namespace, or by the chart's \`operate\`.`,
    { advice: 'Tell a person what you found.' },
  );
}

function paused({ workload }: App): Refusal | undefined {
  if (!workload?.facts.paused) return undefined;
  const message = "The workload's rollout is paused: `kubectl rollout resume` lifts that.";
  return new Refusal('paused', message, TELL);
}

export function keptPodsRefusal({
  onDelete,
  partitioned,
}: {
  onDelete: boolean;
  partitioned?: boolean;
}): Refusal | undefined {
  if (!onDelete && !partitioned) return undefined;
  const why = onDelete ? 'update strategy is OnDelete' : 'partition holds all replicas back';
  const message = `The workload's ${why}, so its pods would stay as they are.`;
  return new Refusal('wrong-state', message, TELL);
}

export function managedRefusal(
  { runtime }: App,
  owner: Owner | undefined,
  field: string,
  names?: string[],
): Refusal | undefined {
  if (!owner || (runtime.kind === 'kubernetes' && runtime.allowManaged)) return undefined;
  const { wayOut } = OWNERS[owner.type];
  const canBePaused = owner.type === 'argo-cd' || owner.type === 'flux';
  if (canBePaused && pausesSyncs({ runtime })) return undefined;
  const settings = canBePaused ? 'gitops to "pause", or allowManaged,' : 'allowManaged';
  const labels = `${canBePaused ? '"Pause Argo CD or Flux" or ' : ''}"Act even where a controller may undo it"`;
  return new Refusal(
    'managed-elsewhere',
    `${describeOwner(owner)} owns ${field}, and would undo this. ${wayOut}; or a person can set ${settings} for the app. In its Settings in the console, that is ${labels}.`,
    { ...TELL, names },
  );
}
