import { notFound, Refusal } from '#contracts';
import type { App } from '../apps/app.js';
import type { ChangeRequest } from '../jobs/request.js';
import { envChanged } from './changes.js';
import { acceptEnvChange, type EnvDecision, unavailable } from './decide.js';
import type { EnvHistory, Fate } from './history.js';

export interface UndoRequest extends ChangeRequest {
  envVersion: number;
  /** From that version on. */
  history: EnvHistory;
}

/** A later change is in the way only while it holds. Names that are back already are left as they are. */
export function decideUndo(app: App, request: UndoRequest): EnvDecision {
  const { envVersion, history } = request;
  const change = history.find(envVersion);
  if (!change) return notFound('change');
  const refusal = unavailable(app, request);
  if (refusal) return refusal;

  const all = Object.keys(change.before).sort();
  const namesThatAre = (...fates: Fate[]): string[] =>
    all.filter((name) => fates.some((fate) => fate === history.fateOf(change, name)));
  const replaced = namesThatAre('replaced', 'spent');
  if (replaced.length > 0) {
    const message = `That change cannot be undone: a later one touched ${replaced.join(', ')}.`;
    return new Refusal('undo-conflict', message, { names: replaced });
  }
  const current = namesThatAre('current');
  if (current.length === 0) {
    const message = `That change has already been ${history.statusOf(change)}.`;
    return new Refusal('undo-conflict', message, { names: all });
  }
  const after = Object.fromEntries(current.map((name) => [name, change.before[name] ?? null]));
  const undo = { ...envChanged(app, 'undo', after), undoes: envVersion };
  return acceptEnvChange(app, request, undo, []);
}
