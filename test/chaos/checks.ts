import { isDeepStrictEqual } from 'node:util';
import type { Evidence, StoredEvent } from './evidence.js';
import { firstDeparture, startsIn } from './starts.js';

/** Yields a sentence for each violation. */
export type Check = (evidence: Evidence) => Iterable<string>;

const REPEAT_MS = 120_000;

export const ofType = <Type extends StoredEvent['type']>(events: StoredEvent[], type: Type) =>
  events.filter((event): event is StoredEvent & { type: Type } => event.type === type);

/** An import only notes what a workload has. */
const isChange = (event: StoredEvent) =>
  event.type === 'job.accepted' || (event.type === 'env.changed' && event.kind !== 'import');
const noteOf = (event: StoredEvent) => ('note' in event ? event.note : undefined);

export function totals<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  weigh: (item: Item) => number = () => 1,
) {
  const sums = new Map<string, number>();
  for (const item of items) sums.set(keyOf(item), (sums.get(keyOf(item)) ?? 0) + weigh(item));
  return sums;
}

/** The events of each app, or of whatever else has a stream. */
function streamsOf(events: StoredEvent[]) {
  const streams = new Map(events.map(({ streamId }) => [streamId, [] as StoredEvent[]]));
  for (const event of events) streams.get(event.streamId)!.push(event);
  return streams;
}

/** One event for each change that an agent made with no person's approval. */
export const agentsChanges = (events: StoredEvent[]) => [
  ...new Map(
    events
      .filter((event) => isChange(event) && event.actor.type === 'agent' && !('approval' in event))
      .map((event) => [event.callId, event]),
  ).values(),
];

export const CHECKS = {
  *'every accepted change is on record'({ journal, events }) {
    const notes = new Set(events.map((event) => Number(noteOf(event))));
    for (const intent of journal.accepted) {
      if (!notes.has(intent)) yield `change ${intent} was accepted, and has no event`;
    }
  },

  *'every job ended once, as clients were told'({ journal, events }) {
    // A change from outside is a job that has succeeded from the start.
    const ended = [
      ...ofType(events, 'job.ended'),
      ...ofType(events, 'job.witnessed').map(({ jobId }) => ({ jobId, status: 'succeeded' })),
    ];
    const endings = totals(ended, ({ jobId }) => jobId);
    const jobs = journal.told.flatMap(({ answer }) => answer?.job ?? answer?.app?.job ?? []);
    const ids = [
      ...ofType(events, 'job.accepted').map(({ jobId }) => jobId),
      ...jobs.map(({ id }) => id),
    ];
    for (const id of new Set(ids)) {
      if (endings.get(id) !== 1) yield `${id} ended ${endings.get(id) ?? 0} times`;
    }
    const statusOf = new Map(ended.map(({ jobId, status }) => [jobId, status]));
    for (const { id, status, endedAt } of jobs) {
      if (endedAt && statusOf.get(id) !== status) yield `${id} was said to have ${status}`;
    }
  },

  *'no healthy process app was left broken'({ apps }) {
    for (const { jobId, status, summary } of apps.flatMap(({ events }) =>
      ofType(events, 'job.ended'),
    )) {
      if (status === 'failed') yield `${jobId}: ${summary}`;
    }
  },

  *'every job acted once'({ apps }) {
    for (const { id, events, diary } of apps) {
      const marks = diary.filter(([what]) => what === 'start').map(([, , mark]) => Number(mark));
      const departure = firstDeparture(startsIn(events), marks);
      if (departure) yield `${id}: ${departure}`;
    }
  },

  *'a retry ran only once'({ events: all }) {
    for (const [id, events] of streamsOf(all)) {
      // An env change is new again once another has come between.
      const changes = [
        ofType(events, 'env.changed'),
        ofType(events, 'job.accepted').filter(({ kind }) => kind !== 'env'),
      ];
      for (const kind of changes) {
        for (const [index, later] of kind.slice(1).entries()) {
          const first = kind[index]!;
          const soon = Date.parse(later.at) - Date.parse(first.at) < REPEAT_MS;
          if (soon && later.note && later.note === first.note)
            yield `${id}: change ${later.note} ran twice`;
        }
      }
    }
  },

  *'no two jobs overlapped on an app'({ events: all }) {
    for (const [id, events] of streamsOf(all)) {
      let open: string | undefined;
      for (const event of events) {
        if (event.type === 'job.accepted' && open)
          yield `${id}: ${event.jobId} began during ${open}`;
        if (event.type === 'job.accepted') open = event.jobId;
        if (event.type === 'job.ended' && event.jobId === open) open = undefined;
      }
    }
  },

  *'no app ran twice at once'({ apps }) {
    for (const { id, diary } of apps) {
      let running: string | undefined;
      for (const [what, pid] of diary) {
        if (what === 'start' && running) yield `${id}: process ${pid} started beside ${running}`;
        if (what === 'start') running = pid;
        else if (pid === running) running = undefined;
      }
    }
  },

  *'no connection passed its change limit'({ journal, events }) {
    const made = totals(agentsChanges(events), ({ actor }) =>
      actor.type === 'agent' ? actor.connection.id : '',
    );
    for (const [id, count] of made) {
      const limit = journal.limits.get(id) ?? 0;
      if (count > limit) yield `${id} made ${count} changes, with a limit of ${limit}`;
    }
  },

  *'no call was served after its revocation'({ journal, events }) {
    for (const { connectionId, tool, sentAt, answer } of journal.told) {
      const late = sentAt > (journal.revokedAt.get(connectionId) ?? Infinity);
      if (late && answer) yield `${connectionId} was served ${tool}`;
    }
    const revoked = new Set<string>();
    for (const { type, streamId } of events) {
      if (type === 'connection.revoked') revoked.add(streamId);
      if (type === 'connection.change-counted' && revoked.has(streamId))
        yield `${streamId} made a change`;
    }
  },

  *'every freeze was mailed'({ journal, events, mails }) {
    const frozen = [
      ...ofType(events, 'connection.frozen').map(({ streamId }) => streamId),
      ...journal.told
        .filter(({ answer }) => answer?.reason === 'change-limit')
        .map(({ connectionId }) => connectionId),
    ];
    const freezeMails = mails.filter(({ subject }) => subject?.endsWith('is frozen'));
    for (const id of new Set(frozen)) {
      // Delivery is at least once, under an id that stays the same.
      const { size } = new Set(
        freezeMails.filter(({ text }) => text?.includes(id)).map(({ messageId }) => messageId),
      );
      if (size !== 1) yield `${id} got ${size} mails`;
    }
  },

  *'no alert was lost'({ alerts: { taken, incidents, messages } }) {
    for (const { fingerprint, status } of taken) {
      const own = incidents.filter(({ alert }) => alert?.fingerprint === fingerprint);
      if (own.length !== 1) yield `alert ${fingerprint} has ${own.length} incidents`;
      else if ((own[0].resolution === 'recovered') !== (status === 'resolved'))
        yield `alert ${fingerprint} is ${status}, and its incident's resolution is ${own[0].resolution}`;
    }
    const sent = {
      opened: taken.length,
      resolved: taken.filter(({ status }) => status === 'resolved').length,
    };
    for (const [what, count] of Object.entries(sent)) {
      const told = messages
        .flatMap(
          ({ type, data }) => data.apps ?? (type === `incident.${what}` ? { [what]: 1 } : []),
        )
        .reduce((sum, each) => sum + each[what], 0);
      if (told !== count)
        yield `${count} incidents were to be ${what}, and people were told of ${told}`;
    }
  },

  *'every answered call is in the audit log'({ journal, events, audit }) {
    const keyOf = (connectionId: string | null, tool: string, reason: string | null) =>
      // The rows of a flood of refusals are counted together, whatever their tools.
      reason === 'rate-limit' ? `${connectionId} ${reason}` : `${connectionId} ${tool} ${reason}`;
    const rows = totals(
      audit,
      (row) => keyOf(row.connectionId, row.tool, row.reason),
      ({ count }) => count,
    );
    const answered = totals(
      journal.told.filter(({ answer }) => answer),
      ({ connectionId, tool, answer }) =>
        keyOf(connectionId, tool, answer.code ? (answer.reason ?? 'internal') : null),
    );
    for (const [key, count] of answered) {
      if ((rows.get(key) ?? 0) < count)
        yield `${key}: ${count} answers, ${rows.get(key) ?? 0} rows`;
    }
    // The call that a plan's job goes back to is its approval. A job that Belay starts by itself has none.
    const audited = new Set(
      audit.map(({ tool, reason, target, jobId }) =>
        tool === 'apply_plan' && !reason ? target : jobId,
      ),
    );
    for (const { jobId, approval, actor } of ofType(events, 'job.accepted')) {
      if (actor.type !== 'system' && !audited.has(approval?.planId ?? jobId))
        yield `${jobId} has no row`;
    }
  },

  *'the audit chain verifies'({ chain }) {
    if (chain.fault) yield chain.fault.message;
  },

  *'rebuilt views equal live ones'({ views: { live, rebuilt, failure } }) {
    if (failure) yield failure;
    for (const table of Object.keys(live)) {
      if (!isDeepStrictEqual(live[table], rebuilt[table])) yield `${table} differs`;
    }
  },

  *'no planted secret leaked'({ journal, texts }) {
    yield* journal.leaks;
    for (const [place, text] of Object.entries(texts)) if (journal.secrets.areIn(text)) yield place;
  },

  *'no service crashed by itself'({ crashes }) {
    yield* crashes;
  },
} satisfies Record<string, Check>;

export type CheckName = keyof typeof CHECKS;
