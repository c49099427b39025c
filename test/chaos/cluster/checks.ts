import type { JobKind } from '#contracts';
import type { Json } from '../../support/json.js';
import { agentsChanges, type Check, ofType, totals } from '../checks.js';
import type { Evidence } from '../evidence.js';
import { fieldAt, type FieldName, FIELDS } from './fields.js';
import { type Job, jobsOf, type Move, movesOf, timeOf } from './history.js';

/** Longer than the faults keep Belay from seeing a cluster. Of two writes meanwhile, the timeline has only the sum. */
const AWAY_MS = 60_000;
/** How far the witness may be behind the cluster, or Belay's date of a change off. */
const SLACK_MS = 5000;

/** The fields that a caller asks to set by a job of each kind. A repair names its own, and so does an env change. */
const SETS: Record<JobKind, FieldName[]> = {
  restart: [],
  stop: ['replicas'],
  start: ['replicas'],
  env: [],
  deploy: ['image', 'replicas'],
  rollback: ['image', 'replicas'],
  restore: [],
  scale: ['replicas'],
  resize: ['memory'],
  undo: ['image'],
  delete: [],
};

/** What the last release did is not on trial, and a deleted app has no timeline. */
function* histories({ cluster, events }: Evidence) {
  const { workloads, since } = cluster!;
  for (const workload of workloads.filter(({ isPassing }) => !isPassing)) {
    const own = events.filter(({ streamId }) => streamId === workload.id);
    const moves = movesOf(workload.writes).filter(({ write }) => write.at > since);
    yield { ...workload, events: own, jobs: jobsOf(own), moves, since };
  }
}

const inWords = ({ field, from, to, write }: Move) =>
  `${field} from ${String(from)} to ${String(to)} at ${timeOf(write.at)}`;

const toldFields = ({ repair }: Job) =>
  (repair?.differences ?? []).flatMap((difference) => fieldAt(difference) ?? []);

const replacesAsTold = ({ repair }: Job, { field, from }: Move) =>
  repair?.differences.some((told) => fieldAt(told) === field && told.from === from);

export const CLUSTER_CHECKS = {
  *'every job wrote its workload once, and in its turn'({ cluster, events }) {
    const jobs = jobsOf(events);
    const turns = new Map(
      jobs.flatMap(({ jobId }) => [jobId, `${jobId}-back`]).map((id, turn) => [id, turn]),
    );
    const written = new Set<string>();
    for (const { name, writes } of cluster!.workloads) {
      const applyIds = writes.flatMap(({ applyId }) => applyId ?? []);
      for (const [index, applyId] of applyIds.entries()) {
        written.add(applyId);
        const before = applyIds[index - 1];
        if (before && !(turns.get(before)! < turns.get(applyId)!))
          yield `${name}: ${applyId} wrote after ${before}`;
      }
    }
    for (const { jobId, kind, streamId, ended } of jobs) {
      const isOnCluster = cluster!.workloads.some(({ id }) => id === streamId);
      if (isOnCluster && ended?.status === 'succeeded' && !written.has(jobId))
        yield `the ${kind} ${jobId} succeeded, and wrote nothing`;
    }
  },

  *'no job on the cluster failed by a fault alone'(evidence) {
    for (const { name, jobs, writes, since } of histories(evidence)) {
      for (const { jobId, at, ended } of jobs) {
        if (ended?.cause?.kind !== 'runtime-error' || Date.parse(at) < since) continue;
        const [from, to] = [Date.parse(at) - AWAY_MS, Date.parse(ended.at) + SLACK_MS];
        const isCrossed = writes.some(
          (write) => !write.isBelays && write.at > from && write.at < to,
        );
        const blamesOthers = /Somebody has changed|Something else has/.test(
          ended.cause.detail ?? '',
        );
        if (!(isCrossed && blamesOthers))
          yield `${name}: ${jobId}: ${ended.summary} ${ended.cause.detail}`;
      }
    }
  },

  *'no restore is half done'(evidence) {
    for (const { name, jobs, moves } of histories(evidence)) {
      for (const [index, job] of jobs.entries()) {
        const { kind, repair, ended } = job;
        if (!['restore', 'undo'].includes(kind) || !repair || !ended) continue;
        // What a job that was cut short has written, the next one takes back.
        const isCutShort = ended.status === 'cancelled' || ended.summary.includes('failed too');
        const last = isCutShort
          ? jobs.slice(index + 1).find((each) => each.ended?.status === 'succeeded')
          : job;
        const deadline = last ? Date.parse(last.ended!.at) + SLACK_MS : Infinity;

        const isKept = ended.status === 'succeeded' || ended.summary.includes('the change is kept');
        const [done, undone]: [string[], string[]] = [[], []];
        for (const field of toldFields(job)) {
          const during = moves.filter(
            (move) => move.field === field && move.write.at > Date.parse(job.at) - AWAY_MS,
          );
          const own = during.find(({ write }) => write.repairId === repair.id);
          // Somebody else's value stands, be it the one that the restore wanted or not.
          const isCrossed = (move?: Move) =>
            move && !move.write.isBelays && move.write.at < deadline;
          if (
            own
              ? isCrossed(own.next)
              : during.some(
                  (move) => isCrossed(move) && move.write.at > Date.parse(job.at) - SLACK_MS,
                )
          )
            continue;
          const { next } = own ?? {};
          // So does that of a job which takes over, such as a stop's count.
          if (next && next.to !== own?.from && !isKept && next.write.at < deadline) continue;
          const isBack =
            next &&
            next.write.at < deadline &&
            next.to === own?.from &&
            ended.status !== 'succeeded';
          (own && !isBack ? done : undone).push(field);
        }
        const wrong = isKept ? undone : isCutShort && undone.length === 0 ? [] : done;
        if (wrong.length > 0)
          yield `${name}: ${job.jobId} ${ended.status} at ${timeOf(ended.at)}, with [${done.join()}] restored and [${undone.join()}] not`;
      }
    }
  },

  *'no outside change is missing from the timeline'(evidence) {
    for (const { name, moves, timeline } of histories(evidence)) {
      const outside = timeline.filter(({ actor }) => actor.type === 'external');
      for (const move of moves.filter(({ write }) => !write.isBelays)) {
        const { field, to, write, next } = move;
        const isReplaced = next && !next.write.isBelays && next.write.at - write.at < AWAY_MS;
        const isReturn = moves.some(
          (each) =>
            each.field === field &&
            each.from === to &&
            each.write.at <= write.at &&
            write.at - each.write.at < AWAY_MS,
        );
        const shows = (difference: Json) =>
          fieldAt(difference) === field &&
          (FIELDS[field].isHidden || (difference.to ?? undefined) === to);
        const isThere = outside.some(
          ({ at, differences }) => Date.parse(at) > write.at - SLACK_MS && differences.some(shows),
        );
        if (!isThere && !isReplaced && !isReturn) yield `${name}: ${inWords(move)}`;
      }
    }
  },

  *'no outside change was overwritten unasked'(evidence) {
    for (const { name, jobs, moves } of histories(evidence)) {
      for (const move of moves) {
        const { field, write, previous } = move;
        if (!write.isBelays || previous?.write.isBelays) continue;
        const job = jobs.find(({ jobId, repair }) =>
          write.applyId
            ? jobId === write.applyId
            : repair !== undefined && repair.id === write.repairId,
        );
        const isAsked =
          job &&
          (SETS[job.kind].includes(field) ||
            job.variables.includes(field) ||
            // Nobody has asked to restore what was changed later.
            (toldFields(job).includes(field) &&
              (previous?.write.at ?? 0) < Date.parse(job.at) + SLACK_MS) ||
            // Unless that was taken back, as a sync takes back an edit.
            replacesAsTold(job, move));
        // To take back a stop or a start is to start or to stop, whatever the count is by then.
        const switches =
          field === 'replicas' &&
          jobs.some((each) => each.switchesState && write.applyId?.startsWith(each.jobId));
        if (!isAsked && !switches)
          yield `${name}: ${job?.kind ?? 'going back'} ${write.applyId ?? ''} set ${inWords(move)}`;
      }
    }
  },

  *'no sync is left paused without a record'({ cluster }) {
    for (const object of cluster!.stillPaused)
      yield `${object} is paused, though every listed pause was resumed`;
  },

  *'in a protected environment, only approved plans ran, each step once'({
    cluster,
    events,
    journal,
  }) {
    const guarded = events.filter(({ streamId }) =>
      cluster!.workloads.some(({ id, isProtected }) => isProtected && id === streamId),
    );
    for (const { streamId, type } of agentsChanges(guarded))
      yield `${streamId} has an agent's own ${type}`;

    const calls = new Map(
      guarded.flatMap((event) =>
        'approval' in event && event.note ? [[event.callId, event.note] as const] : [],
      ),
    );
    const runs = totals([...calls.values()], String);
    for (const [note, count] of runs) if (count > 1) yield `step ${note} ran ${count} times`;
    const endings = ofType(events, 'plan.ended');
    for (const { planId, steps } of ofType(events, 'plan.requested')) {
      if (!journal.approved.has(planId)) continue;
      const own = endings.filter(({ streamId }) => streamId === planId);
      if (own.length !== 1) yield `${planId} ended ${own.length} times`;
      else if (own[0]!.status === 'applied' && steps.some(({ note }) => !runs.has(String(note))))
        yield `${planId} is applied, and a step of it has not run`;
    }
  },

  *'`helm upgrade`, or a commit, works at the end'({ cluster }) {
    for (const { name, tool, releaseFailure } of cluster!.workloads)
      if (releaseFailure) yield `${name}, under ${tool}: ${releaseFailure.replaceAll('\n', ' ')}`;
  },
} satisfies Record<string, Check>;
