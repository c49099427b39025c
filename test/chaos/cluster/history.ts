import { ofType } from '../checks.js';
import type { StoredEvent } from '../evidence.js';
import type { FieldName } from './fields.js';
import type { Write } from './witness.js';

/** One write's change to one field, between the changes to that field before and after it. */
export interface Move {
  field: FieldName;
  from: unknown;
  to: unknown;
  write: Write;
  previous?: Move;
  next?: Move;
}

export type Job = ReturnType<typeof jobsOf>[number];

export const timeOf = (at: number | string) => new Date(at).toISOString().slice(11, 23);

export function movesOf(writes: Write[]): Move[] {
  const latest = new Map<string, Move>();
  return writes.flatMap((write) =>
    Object.entries(write.changes).map(([field, { from, to }]) => {
      const previous = latest.get(field);
      const move: Move = { field: field as FieldName, from, to, write, previous };
      if (previous) previous.next = move;
      latest.set(field, move);
      return move;
    }),
  );
}

/** Each job with its end, and the variables that callers had set and no job had rolled out before it. */
export function jobsOf(events: StoredEvent[]) {
  const endings = new Map(ofType(events, 'job.ended').map((ended) => [ended.jobId, ended]));
  const variables = new Map<string, string[]>();
  let waiting: string[] = [];
  const switching = new Set<string>();
  let state = 'running';
  for (const event of events) {
    if (event.type === 'job.accepted' && event.state !== state) switching.add(event.jobId);
    if ('state' in event) state = event.state;
    if (event.type === 'env.changed' && ['change', 'undo'].includes(event.kind))
      waiting = [...waiting, ...Object.keys(event.after)];
    if (event.type !== 'job.ended') continue;
    variables.set(event.jobId, waiting);
    if (event.inEffect) waiting = [];
  }
  return ofType(events, 'job.accepted').map((accepted) => ({
    ...accepted,
    switchesState: switching.has(accepted.jobId),
    ended: endings.get(accepted.jobId),
    variables: variables.get(accepted.jobId) ?? waiting,
  }));
}
