import { jobIdOf, kindOf, type Snapshot, type Step, stepsBetween } from '#domain';
import { type NewChange, newId, type TimelineState } from '#store';
import type { SpecReading } from '../runtimes/inspector.js';

/** After so long, a reader that seems to be behind is believed: the cluster may have been restored. */
const LAG_MS = 60_000;

export type Entry = Step & { id: string };

/** The changes that a reading adds to a timeline, oldest first. Undefined if the timeline is ahead of it. */
export function entriesIn(
  reading: SpecReading,
  previous: Snapshot,
  state: TimelineState,
  now: number,
): Entry[] | undefined {
  const { snapshot, originOf, applyId, versions } = reading;
  const { last } = state;
  const steps = stepsBetween(previous, snapshot, { originOf, last, now });
  const isBehind = steps
    .flatMap(({ objects }) => objects.map(kindOf))
    .some((kind) => (versions[kind] ?? 0) < (state.versions[kind] ?? 0));
  if (isBehind && now - state.readAt < LAG_MS) return undefined;

  // A restart changes nothing in the spec, and is a change all the same.
  if (
    applyId !== undefined &&
    applyId !== state.applyId &&
    !steps.some(({ origin }) => origin.kind === 'job')
  ) {
    steps.push({
      origin: { kind: 'job', applyId, at: now },
      objects: [],
      snapshot,
      continues: false,
    });
  }

  let after = Math.max(last?.origin.at ?? 0, state.proof.since);
  return steps.map((step) => {
    const { origin, continues } = step;
    after = Math.max(origin.at, after + 1);
    const id = origin.kind === 'job' ? origin.applyId : continues && last ? last.id : newId('chg');
    return { ...step, id, origin: { ...origin, at: after } };
  });
}

export function rowOf({ id, origin }: Entry, fromSpec: string, toSpec: string): NewChange {
  const row = { id, kind: origin.kind, at: new Date(origin.at), fromSpec, toSpec };
  return origin.kind === 'job'
    ? { ...row, via: 'belay', jobId: jobIdOf(origin.applyId) }
    : { ...row, via: origin.via, jobId: null };
}
