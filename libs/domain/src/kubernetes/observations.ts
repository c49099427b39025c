import type {
  AppEvent,
  EnvChanged,
  JobKind,
  JobWitnessed,
  VariableChanges,
  WorkloadFacts,
  WorkloadSeen,
} from '#contracts';
import { type App, openJob } from '../apps/app.js';
import { isLapsed } from '../billing/billing.js';
import { releaseOfImage } from '../deploys/versions.js';
import { envChanged } from '../env/changes.js';
import { envObstacle } from './obstacles.js';
import { pendingNames } from './workload.js';

/** A workload as it was just read. */
export interface ObservedWorkload extends Omit<WorkloadSeen, 'type'> {
  /** How its variables differ from the record. */
  variables: VariableChanges;
}

/** A template that a workload has or had, as its cluster keeps it. */
export interface PastRevision {
  jobId: string;
  number: number;
  image: string;
  at: string;
}

/** @param revisions oldest first */
export function decideAdoption(
  app: App,
  seen: ObservedWorkload,
  revisions: PastRevision[],
): AppEvent[] {
  const history = revisions.map(({ jobId, number, image, at }): JobWitnessed => ({
    type: 'job.witnessed',
    jobId,
    kind: 'deploy',
    summary: `Revision ${number}, with ${image}, from before Belay adopted the workload.`,
    release: releaseOfImage(image),
    revision: number,
    happenedAt: at,
  }));
  const { facts, state } = seen;
  return [{ type: 'workload.seen', facts, state }, ...imported(app, seen.variables), ...history];
}

/** Brings the record up to what others did. With no sighting, the workload is gone. */
export function decideObservation(
  app: App,
  seen: ObservedWorkload | undefined,
  jobId: string,
): AppEvent[] {
  const { workload } = app;
  if (app.state === 'deleting' || app.state === 'not_deployed' || openJob(app)) return [];
  // A preview's workload is of Belay's own making, and is first seen after its first job.
  if (!workload)
    return seen ? [{ type: 'workload.seen', facts: seen.facts, state: seen.state }] : [];
  if (!seen) return workload.lost ? [] : [{ type: 'workload.lost' }];

  const { facts } = seen;
  // No replica count pays a bill.
  const state = isLapsed(app.state) ? app.state : seen.state;
  const env = imported(app, seen.variables);
  const sameImage = facts.image === app.release?.artifact;
  const same =
    !workload.lost && state === app.state && sameImage && sameData(facts, workload.facts);
  const events: AppEvent[] = same ? env : [{ type: 'workload.seen', facts, state }, ...env];

  const [kind, what] = changeOf(app, workload.facts, { ...seen, state }, env.length > 0) ?? [];
  if (!kind) return events;
  const summary = `Changed outside Belay: ${what}.`;
  const envVersion = env.length > 0 ? app.env.version + 1 : undefined;
  const was = {
    state: app.state === 'running' || app.state === 'stopped' ? app.state : undefined,
    release: app.release ?? undefined,
    variables: env[0]?.before ?? {},
  };
  const release = releaseOfImage(facts.image);
  return [...events, { type: 'job.witnessed', jobId, kind, summary, release, was, envVersion }];
}

/** Changes that were waiting for a start are rolled out, also when the start was not Belay's. */
export function decideCatchUp(before: App, app: App, jobId: string): AppEvent[] {
  const waiting = Object.keys(app.lastRan.variables);
  const started = before.state === 'stopped' && app.state === 'running';
  if (!started || waiting.length === 0 || envObstacle(app, waiting)) return [];
  const envVersion = app.env.version;
  return [{ type: 'job.accepted', jobId, kind: 'env', state: 'running', envVersion }];
}

function imported(app: App, variables: VariableChanges): EnvChanged[] {
  const pending = pendingNames(app);
  const changes = Object.entries(variables).filter(([name]) => !pending.includes(name));
  return changes.length > 0 ? [envChanged(app, 'import', Object.fromEntries(changes))] : [];
}

/** Scaling between counts above zero is an autoscaler's daily work, and no history. */
function changeOf(
  app: App,
  before: WorkloadFacts,
  { facts, state }: ObservedWorkload,
  envDiffers: boolean,
): [JobKind, string] | undefined {
  if (state !== app.state) {
    return state === 'stopped' ? ['stop', 'scaled to zero'] : ['start', 'scaled up from zero'];
  }
  if (facts.image !== app.release?.artifact) return ['deploy', `the image is now ${facts.image}`];
  if (envDiffers) return ['env', 'its env vars differ'];
  if (facts.uid !== before.uid) return ['deploy', 'the workload was made anew'];
  if (facts.template !== before.template) return ['restart', 'its pod template differs'];
  return undefined;
}

/** Stored state comes back with its keys in another order. */
function sameData(one: object, other: object): boolean {
  const sorted = (_key: string, value: unknown): unknown =>
    value instanceof Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
}
