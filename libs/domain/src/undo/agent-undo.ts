import {
  type AgentUndoAnswer,
  type AppEvent,
  type EnvChanged,
  Refusal,
  type Repair,
  type RepairNotice,
  type VariableChanges,
} from '#contracts';
import type { App } from '../apps/app.js';
import type { Decision } from '../decision.js';
import { envChanged } from '../env/changes.js';
import { acceptEnvChange, unavailable } from '../env/decide.js';
import type { EnvHistory } from '../env/history.js';
import { decideAction } from '../jobs/act.js';
import type { ChangeRequest } from '../jobs/request.js';
import { actionObstacle } from '../kubernetes/obstacles.js';
import { sentences } from '../words.js';
import { type JobsSince, jobsUndo } from './jobs-undo.js';
import { isBy, lastOwn } from './own-acts.js';

/** What the runtime would write to take an agent's repairs back. That also returns to the earlier version. */
export interface RepairsUndo {
  repair?: Repair;
  notice?: RepairNotice;
  warning?: string;
  leftOut: string[];
}

export interface AgentUndoRequest extends ChangeRequest, JobsSince {
  /** Everybody's env changes since the time. */
  history: EnvHistory;
  repairs?: RepairsUndo;
}

/**
 * Puts back the env vars, the version, the state and the repairs of an agent. One job does it all: with only
 * half undone, the app may well not be healthy. What somebody else has changed since is theirs, and stays.
 */
export function decideAgentUndo(
  app: App,
  request: AgentUndoRequest,
): Decision<AppEvent, AgentUndoAnswer> | Refusal {
  const refusal = unavailable(app, request);
  if (refusal) return refusal;
  const { repairs } = request;
  const { change, kept } = envUndo(app, request);
  const { action, release, leftOut: jobsLeft } = jobsUndo(app, request);
  const leftOut = [...kept, ...jobsLeft, ...(repairs?.leftOut ?? [])];
  if (!action && !repairs?.repair && Object.keys(change.after).length === 0) {
    const message = 'That agent has made no change to the app since then that can be undone.';
    return new Refusal('wrong-state', sentences(message, ...leftOut));
  }

  const env = acceptEnvChange(app, request, change, []);
  if (env instanceof Refusal) return env;
  const { set, removed, job, warning } = env.outcome;
  const repair = repairs?.notice && {
    ...repairs.notice,
    replacesPods: repairs.notice.replacesPods || job !== undefined,
  };
  const answer = { set, removed, action, version: release?.version, repair, leftOut };
  const acted = repairs?.repair
    ? acceptUndo(app, request, repairs)
    : action && decideAction(app, { ...request, action, release });
  if (!acted) return { events: env.events, outcome: { ...answer, job, warning } };
  if (acted instanceof Refusal) return acted;
  return {
    events: inOneJob(env.events, acted.events, action === 'stop' ? undefined : request.jobId),
    outcome: { ...answer, job: acted.outcome.job, warning: acted.outcome.warning ?? warning },
  };
}

/** It writes what a restore may write, so the same is in its way. */
const acceptUndo = (
  app: App,
  { jobId, note }: ChangeRequest,
  { repair, warning }: RepairsUndo,
): Decision<AppEvent, Pick<AgentUndoAnswer, 'job' | 'warning'>> | Refusal =>
  actionObstacle(app, 'restore', false) ?? {
    events: [{ type: 'job.accepted', jobId, kind: 'undo', state: 'running', note, repair }],
    outcome: { job: { id: jobId, kind: 'undo', status: 'queued' }, warning },
  };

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
