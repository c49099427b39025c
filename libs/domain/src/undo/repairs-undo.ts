import { JOB_WORDS } from '#contracts';
import type { Job } from '../apps/app.js';
import { type PastChange, timeInWords } from '../diagnosis/finding.js';
import type { History } from '../diagnosis/suspects.js';
import { meansStopped } from '../diagnosis/topics.js';
import type { RawDifference } from '../timeline/differences.js';

type Repaired = Pick<Job, 'id' | 'kind' | 'status' | 'from' | 'createdAt'>;

export const repairStays = ({ kind, createdAt }: Repaired, why: string): string =>
  `Its ${JOB_WORDS[kind].noun} of ${timeInWords(Date.parse(createdAt))} stays. ${why}`;

/**
 * Which of an agent's repairs can be taken back, newest first. Each goes back whole or not at all: half
 * of one, such as a Service's selector without the pods' labels, may never have run.
 *
 * @param repairs oldest first
 */
export function repairsToUndo<Each extends Repaired>(
  repairs: Each[],
  { changes }: Pick<History, 'changes'>,
): { undone: Each[]; leftOut: string[] } {
  const undone: Each[] = [];
  const leftOut: string[] = [];
  for (const job of repairs.toReversed()) {
    const index = changes.findIndex(({ id }) => id === job.id);
    const change = changes[index];
    // It failed before it wrote anything.
    if (!change && job.status === 'failed') continue;
    const later = changes
      .slice(0, index)
      .filter(({ id, reverted }) => !reverted && !undone.some((each) => each.id === id));
    const why = change ? obstacleTo(job, change, later) : 'The timeline no longer has it.';
    if (why) leftOut.push(repairStays(job, why));
    else undone.push(job);
  }
  return { undone, leftOut };
}

function obstacleTo(job: Repaired, change: PastChange, later: PastChange[]): string | undefined {
  if (job.from !== 'running') return 'It started the app, and to undo it would stop that.';
  const overlap = later
    .flatMap(({ differences }) => differences)
    .find((each) => !stopsOrStarts(each) && change.differences.some((own) => overlaps(own, each)));
  return overlap && `${`${overlap.object} ${overlap.path}`.trim()} has been changed since.`;
}

/** A start brings back the count that the stop found. */
const stopsOrStarts = ({ path, from, to }: RawDifference): boolean =>
  [from, to].some((leaf) => meansStopped(path, leaf?.value));

/** An empty path is the object as a whole. */
const overlaps = (one: RawDifference, other: RawDifference): boolean =>
  one.object === other.object && (one.path === other.path || !one.path || !other.path);
