import type { AppEvent, Change, EnvChanged, Field } from '#contracts';
import type { App } from '../apps/app.js';
import { envChanged } from '../env/changes.js';
import { changeAt } from './diff.js';
import { variablesOf } from './spec.js';

/** Whose changes they are. */
interface Origin {
  jobId: string;
  kind: EnvChanged['kind'];
}

const EVENTS: Record<Field, (changes: Change[], app: App, origin: Origin) => AppEvent[]> = {
  // The job's own event carries these two.
  state: () => [],
  process: () => [],
  // Only others change it.
  workload: () => [],
  release(changes) {
    const change = changeAt(changes, 'release');
    return change ? [{ type: 'release.changed', release: change.to ?? null }] : [];
  },
  env(changes, app, { jobId, kind }) {
    const variables = variablesOf(changes);
    if (Object.keys(variables).length === 0) return [];
    return [{ ...envChanged(app, kind, variables), jobId }];
  },
};

/** The events that make a job's changes to the record. */
export const eventsOf = (changes: Change[], app: App, origin: Origin): AppEvent[] =>
  Object.values(EVENTS).flatMap((events) => events(changes, app, origin));
