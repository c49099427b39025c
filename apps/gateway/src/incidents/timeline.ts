import type {
  ChangeView,
  IncidentEntry,
  IncidentTimeline,
  IncidentView,
  listIncidentChanges,
  OutputOf,
} from '#contracts';
import { count } from '#domain';
import type { IncidentRecord } from '#store';
import {
  callEntry,
  changeEntry,
  eventEntries,
  jobEntries,
  needsEntry,
  planEntry,
} from './timeline-entries.js';

type Changes = OutputOf<typeof listIncidentChanges>;

/** One incident's story. Entries of the same moment keep the order of this list. */
export function timelineOf(
  incident: IncidentView,
  record: IncidentRecord,
  changes: Changes,
): IncidentTimeline {
  const all = [...changes.suspects, ...changes.during].sort((one, other) =>
    one.at.localeCompare(other.at),
  );
  const detailOf = (change: ChangeView | undefined): Pick<IncidentEntry, 'change' | 'suspect'> => ({
    change: change && { differences: change.differences, more: change.more },
    suspect: change && changes.suspects.includes(change) ? true : undefined,
  });
  const jobIds = record.jobs.map(({ id }) => id);
  const entries = [
    ...all
      .filter(({ job, actor }) => actor.type === 'external' || !jobIds.includes(job?.id ?? ''))
      .map((change) => ({ ...changeEntry(change), ...detailOf(change) })),
    ...record.events.flatMap((each) => eventEntries(each, incident)),
    ...record.plans.map(planEntry),
    ...record.jobs.toReversed().flatMap((job) => {
      const [accepted, ...ended] = jobEntries(job);
      return [
        { ...accepted, ...detailOf(all.find((change) => change.job?.id === job.id)) },
        ...ended,
      ];
    }),
    ...record.calls.filter(needsEntry).map(callEntry),
  ];
  const items = folded(entries.sort((one, other) => one.at.localeCompare(other.at)));
  return { items, incomplete: record.incomplete };
}

/** An agent that waits makes the same call again and again, which is one entry. */
function folded(entries: IncidentEntry[]): IncidentEntry[] {
  const runs: { entry: IncidentEntry; times: number }[] = [];
  for (const entry of entries) {
    const last = runs.at(-1);
    if (entry.kind === 'call' && last?.entry.text === entry.text) last.times += 1;
    else runs.push({ entry, times: 1 });
  }
  return runs.map(({ entry, times }) =>
    times === 1
      ? entry
      : { ...entry, text: entry.text.replace(/\.$/, `, ${count(times, 'time')}.`) },
  );
}
