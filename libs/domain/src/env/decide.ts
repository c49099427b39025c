import {
  type AppEvent,
  type EnvAnswer,
  type EnvChanged,
  type Marks,
  notFound,
  Refusal,
  type VariableChanges,
} from '#contracts';
import { type App, lockedNames, openJob } from '../apps/app.js';
import type { Decision } from '../decision.js';
import { barred, objectionTo } from '../jobs/act.js';
import type { ChangeRequest } from '../jobs/request.js';
import { busy, deleting } from '../jobs/refusals.js';
import { findRepeat } from '../jobs/repeats.js';
import { envObstacle, suppliedRefusal } from '../kubernetes/obstacles.js';
import { overrideNotice } from '../kubernetes/sources.js';
import { applies, envChanged, namesOf, withChanges } from './changes.js';
import { mayBePlain } from './plain.js';
import { editRefusal, nameRefusal, type SealedAssignment, sizeRefusal } from './rules.js';

export type EnvDecision = Decision<AppEvent, EnvAnswer> | Refusal;

export interface EnvRequest extends ChangeRequest {
  set: (SealedAssignment & Marks)[];
  remove: string[];
  /** A step of a plan has none, since it never repeats. */
  fingerprint?: string;
  database?: string;
}

export function decideEnvChange(app: App, request: EnvRequest): EnvDecision {
  const { set, remove, fingerprint, database } = request;
  const repeated = fingerprint === undefined ? undefined : findRepeat(app, request, fingerprint);
  if (repeated?.first.env) {
    const { env, job } = repeated.first;
    return { events: [], outcome: { ...repeated.acceptance, ...env, job } };
  }

  const byAgent = request.actor.type === 'agent';
  const refusal =
    unavailable(app, request) ??
    editRefusal(
      { ...app.env, locked: lockedNames(app, request.parent) },
      { set, remove, byAgent, database, supplied: Object.keys(app.workload?.facts.supplied ?? {}) },
    ) ??
    suppliedRefusal(app, remove) ??
    objectionTo(request);
  if (refusal) return refusal;

  const after: VariableChanges = {};
  const notSet = remove.filter((name) => !(name in app.env.variables)).sort();
  for (const name of remove) if (name in app.env.variables) after[name] = null;
  for (const { name, valueId, bytes } of set) after[name] = { valueId, bytes, database };

  const change = { ...envChanged(app, 'change', after), notSet, fingerprint };
  return acceptEnvChange(app, request, change, byAgent ? [] : set.flatMap(marking));
}

/** A name can be locked before it is set. */
export function decideMark(
  app: App,
  mark: Marks & { name: string; ahead?: boolean },
): AppEvent[] | Refusal {
  if (app.state === 'deleting') return deleting();
  const refusal = nameRefusal(mark.name);
  if (refusal) return refusal;
  if (!mark.plain || mayBePlain(app, mark.name)) return marking(mark);
  const { name, locked, ahead } = mark;
  return ahead ? [{ type: 'env.marked', name, locked, ahead }] : notFound('variable');
}

export const namesSuppliedBy = (app: App, database: string): string[] =>
  Object.keys(app.env.variables).filter((name) => app.env.variables[name]?.database === database);

function marking({ name, plain, locked }: Marks & { name: string }): AppEvent[] {
  if (plain === undefined && locked === undefined) return [];
  return [{ type: 'env.marked', name, plain, locked }];
}

export function unavailable(app: App, request: ChangeRequest): Refusal | undefined {
  const open = openJob(app);
  return barred(app, request) ?? (open && busy(open));
}

export function acceptEnvChange(
  app: App,
  { jobId, note, approval, pause }: ChangeRequest,
  change: EnvChanged,
  marks: AppEvent[],
): EnvDecision {
  const { state } = app;
  const { envVersion, notSet, after } = change;
  const answer = { repeat: false, state, ...namesOf(after), notSet, applies: applies(app) };
  if (Object.keys(after).length === 0) {
    return { events: [], outcome: { ...answer, envVersion: app.env.version } };
  }

  const env = Object.keys(after);
  const notice =
    sizeRefusal(withChanges(app.env.variables, after)) ??
    envObstacle(app, env) ??
    overrideNotice(app, { env, replacesPods: state === 'running' }, pause);
  if (notice instanceof Refusal) return notice;
  const outcome = { ...answer, envVersion, ...notice };
  if (state !== 'running') {
    return { events: [{ ...change, note, approval }, ...marks], outcome };
  }
  return {
    events: [
      { ...change, note, approval, jobId },
      ...marks,
      { type: 'job.accepted', jobId, kind: 'env', state, envVersion, note, approval },
    ],
    outcome: { ...outcome, job: { id: jobId, kind: 'env', status: 'queued' } },
  };
}
