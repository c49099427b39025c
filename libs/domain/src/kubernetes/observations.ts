import type {
  AppEvent,
  Change,
  EnvChanged,
  JobKind,
  JobWitnessed,
  VariableChanges,
  WorkloadSeen,
} from '#contracts';
import { type App, openJob } from '../apps/app.js';
import { isLapsed } from '../billing/billing.js';
import { releaseOfImage } from '../deploys/versions.js';
import { envChanged } from '../env/changes.js';
import { changeAt, diff, fieldOf, sameData, valuesOf } from '../specs/diff.js';
import { envValues, namesIn, specOf } from '../specs/spec.js';
import { wayBack } from '../specs/way-back.js';
import { isCronJob } from './kinds.js';
import { envObstacle } from './obstacles.js';
import { evolveWorkload } from './workload.js';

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
    changes: [],
    revision: number,
    happenedAt: at,
  }));
  const { facts, state } = seen;
  return [{ type: 'workload.seen', facts, state }, ...imported(app, seen.variables), ...history];
}

/**
 * Brings the record up to what others did. With nothing observed, the workload is gone. Scaling
 * between counts above zero is an autoscaler's daily work: it is in no spec, and so in no history.
 */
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
  const observed: WorkloadSeen = { type: 'workload.seen', facts, state };
  const env = imported(app, seen.variables);
  const spec = { ...specOf(evolveWorkload(app, observed)), ...envValues(env[0]?.after ?? {}) };
  const changes = diff(specOf(app), spec);
  const isNews = workload.lost || !sameData(facts, workload.facts) || changes.some(isOfWorkload);
  const events: AppEvent[] = isNews ? [observed, ...env] : env;
  if (changes.length === 0) return events;

  const [kind, what] = headlineOf(changes, app);
  const summary = `Changed outside Belay: ${what}.`;
  const release = releaseOfImage(facts.image);
  const envVersion = env[0]?.envVersion;
  return [...events, { type: 'job.witnessed', jobId, kind, summary, release, changes, envVersion }];
}

/**
 * A repair edits the workload and not the record, which follows it before the job ends. An image or a variable
 * that somebody else has changed meanwhile is left for the next observation.
 */
export function decideRepaired(app: App, seen: ObservedWorkload, jobId: string): AppEvent[] {
  const job = openJob(app);
  if (job?.id !== jobId || !job.repair || !app.workload) return [];
  const { release, variables = [] } = job.repair;
  const own = Object.entries(seen.variables).filter(([name]) => variables.includes(name));
  const env = imported(app, Object.fromEntries(own)).map((event) => ({ ...event, jobId }));
  const facts = {
    ...seen.facts,
    image: (release ? seen.facts.image : app.release?.artifact) ?? seen.facts.image,
  };
  const state = app.state === 'running' ? 'running' : 'stopped';
  return sameData(facts, app.workload.facts)
    ? env
    : [{ type: 'workload.seen', facts, state }, ...env];
}

const isOfWorkload = (change: Change): boolean => fieldOf(change) !== 'env';

/** Changes that were waiting for a start are rolled out, also when the start was not Belay's. */
export function decideCatchUp(before: App, app: App, jobId: string): AppEvent[] {
  const waiting = namesIn(wayBack(app));
  const started = before.state === 'stopped' && app.state === 'running';
  if (!started || waiting.length === 0 || envObstacle(app, waiting)) return [];
  const envVersion = app.env.version;
  return [{ type: 'job.accepted', jobId, kind: 'env', state: 'running', envVersion }];
}

function imported(app: App, variables: VariableChanges): EnvChanged[] {
  // In these the record is ahead of the workload, so a difference is nobody's change.
  const pending = namesIn(app.pending);
  const changes = Object.entries(variables).filter(([name]) => !pending.includes(name));
  return changes.length > 0 ? [envChanged(app, 'import', Object.fromEntries(changes))] : [];
}

/** History shows an external change as the job that is most like it. */
function headlineOf(changes: Change[], app: App): [JobKind, string] {
  const { state, release } = valuesOf(changes);
  if (state === 'stopped') return ['stop', isCronJob(app) ? 'suspended' : 'scaled to zero'];
  if (state === 'running') return ['start', isCronJob(app) ? 'resumed' : 'scaled up from zero'];
  if (release) return ['deploy', `the image is now ${release.artifact}`];
  if (namesIn(changes).length > 0) return ['env', 'its env vars differ'];
  if (changeAt(changes, 'workload/uid')) return ['deploy', 'the workload was made anew'];
  return ['restart', 'its pod template differs'];
}
