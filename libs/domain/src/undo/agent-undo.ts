import {
  type Actor,
  type AgentUndoAnswer,
  type AppEvent,
  type EnvChanged,
  type Field,
  JOB_WORDS,
  Refusal,
  type Release,
  type VariableChanges,
} from '#contracts';
import type { App, Job } from '../apps/app.js';
import type { Decision } from '../decision.js';
import { envChanged } from '../env/changes.js';
import { acceptEnvChange, unavailable } from '../env/decide.js';
import type { EnvHistory } from '../env/history.js';
import { decideAction } from '../jobs/act.js';
import { isRepairKind, writes } from '../jobs/kinds/index.js';
import type { ChangeRequest } from '../jobs/request.js';
import { sentences } from '../words.js';

export interface AgentUndoRequest extends ChangeRequest {
  connection: string;
  /** Everybody's env changes since the time. */
  history: EnvHistory;
  /** Everybody's jobs since the time, oldest first. */
  jobs: Job[];
  /** What last ran well before the first of them. */
  earlierRelease?: Release;
}

interface JobsUndo extends Pick<AgentUndoAnswer, 'action' | 'leftOut'> {
  release?: Release;
}

/**
 * Puts back the env vars, the version and the state that an agent has changed. One job does it all: with only
 * half undone, the app may well not be healthy. What somebody else has changed since is theirs, and stays.
 */
export function decideAgentUndo(
  app: App,
  request: AgentUndoRequest,
): Decision<AppEvent, AgentUndoAnswer> | Refusal {
  const refusal = unavailable(app, request);
  if (refusal) return refusal;
  const { change, kept } = envUndo(app, request);
  const { action, release, leftOut: jobsLeft } = jobsUndo(app, request);
  const leftOut = [...kept, ...jobsLeft];
  if (!action && Object.keys(change.after).length === 0) {
    const message = 'That agent has made no change to the app since then that can be undone.';
    return new Refusal('wrong-state', sentences(message, ...leftOut));
  }

  const env = acceptEnvChange(app, request, change, []);
  if (env instanceof Refusal) return env;
  const { set, removed, job, warning } = env.outcome;
  const answer = { set, removed, action, version: release?.version, leftOut };
  if (!action) return { events: env.events, outcome: { ...answer, job, warning } };

  const acted = decideAction(app, { ...request, action, release });
  if (acted instanceof Refusal) return acted;
  return {
    events: inOneJob(env.events, acted.events, action === 'stop' ? undefined : request.jobId),
    outcome: { ...answer, job: acted.outcome.job, warning: acted.outcome.warning ?? warning },
  };
}

/** @param jobId the job that rolls the variables out. After a stop they wait for the next start. */
function inOneJob(env: AppEvent[], action: AppEvent[], jobId: string | undefined): AppEvent[] {
  const change = env.find((event) => event.type === 'env.changed');
  if (!change) return action;
  const envVersion = jobId ? change.envVersion : undefined;
  return [
    { ...change, jobId },
    ...action.map((event) => (event.type === 'job.accepted' ? { ...event, envVersion } : event)),
  ];
}

const isBy = ({ actor }: { actor: Actor }, connection: string): boolean =>
  actor.type === 'agent' && actor.connection.id === connection;

/** The agent's own at the end of a list, back to the last that is somebody else's. */
const lastOwn = <Act extends { actor: Actor }>(acts: Act[], connection: string): Act[] =>
  acts.slice(acts.findLastIndex((act) => !isBy(act, connection)) + 1);

function envUndo(
  app: App,
  { history, connection }: AgentUndoRequest,
): { change: EnvChanged; kept: string[] } {
  const after: VariableChanges = {};
  const undoesByName: Record<string, number[]> = {};
  const kept: string[] = [];
  for (const name of history.names) {
    const standing = history.standing(name).reverse();
    const own = lastOwn(standing, connection);
    if (own[0]) {
      after[name] = own[0].before[name] ?? null;
      undoesByName[name] = own.map(({ envVersion }) => envVersion);
    } else if (standing.some((change) => isBy(change, connection))) {
      kept.push(`${name} stays, because somebody else has changed it since.`);
    }
  }
  return { change: { ...envChanged(app, 'undo', after), undoesByName }, kept };
}

function jobsUndo(app: App, request: AgentUndoRequest): JobsUndo {
  const { connection } = request;
  const lasting = request.jobs.filter(({ endsAs, status }) => !endsAs && status !== 'cancelled');
  const firstOwn = (field: Field): Job | undefined =>
    lastOwn(
      lasting.filter((job) => writes(job, field)),
      connection,
    )[0];
  const repairs = lasting.filter((job) => isRepairKind(job.kind) && isBy(job, connection));
  const leftOut = [...new Set(repairs.map(({ kind }) => JOB_WORDS[kind].noun))].map(
    (noun) => `Its ${noun} stays: the job shows what it changed, for you to put back.`,
  );

  const runs = app.state === 'running';
  const shouldRun = !app.held && (firstOwn('state')?.from ?? app.state) === 'running';
  const deploy = firstOwn('release');
  const release = deploy && releaseBefore(deploy, request);
  if (deploy && release?.artifact !== app.release?.artifact) {
    if (release && shouldRun) return { action: 'rollback', release, leftOut };
    const why = release ? 'a rollback would start the app' : 'no version ran well before it';
    if (app.release) leftOut.push(`Its version stays, because ${why}.`);
  }
  if (runs && !shouldRun) return { action: 'stop', leftOut };
  return { action: shouldRun && app.state === 'stopped' ? 'start' : undefined, leftOut };
}

function releaseBefore(job: Job, { jobs, earlierRelease }: AgentUndoRequest): Release | undefined {
  const ranWell = jobs
    .slice(0, jobs.indexOf(job))
    .findLast(({ status, release }) => status === 'succeeded' && release?.artifact);
  return ranWell?.release ?? earlierRelease;
}
