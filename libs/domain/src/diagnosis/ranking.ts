import { CAUSES, type Nature } from './causes.js';
import type { RawFinding, Suspect } from './finding.js';

export interface Explained extends RawFinding {
  suspect?: Suspect;
  /** Other evidence contradicts it, so it ranks below the findings that a change explains. */
  doubtful?: boolean;
  /** For a dependency: what the app's errors would call it. */
  names?: string[];
  /** For a dependency: the first finding of the app that is at fault, and whether that app serves nothing. */
  root?: { finding: Explained; isDown: boolean };
}

/** Belay sees a change about this long after it is made. One that it saw later came after the trouble. */
const SEEN_AFTER_MS = 500;

const natureOf = ({ cause }: RawFinding): Nature => CAUSES[cause].nature;

export const isCertain = (finding: Explained): boolean =>
  !finding.doubtful && ['fault', 'unreachable'].includes(natureOf(finding));

/** When the trouble began. An alert may have been firing for weeks, so it counts only if nothing else tells. */
export function onsetOf(findings: RawFinding[]): number {
  const others = findings.filter(({ cause }) => cause !== 'firing-alert');
  return Math.min(...(others.length > 0 ? others : findings).map(({ onset }) => onset ?? Infinity));
}

/** Among equals, what would explain the failing comes before the failing itself. */
const NATURES: Nature[] = ['fault', 'unreachable', 'theory', 'failing', 'symptom'];

/**
 * The likeliest first: what is certainly wrong, then a dependency that is down, and then the rest, by
 * how shortly before the trouble each one's change was made. An alert comes last: it says only that
 * something is wrong.
 */
export function ranked<Each extends Explained>(findings: Each[]): Each[] {
  const onset = onsetOf(findings);
  const brokeItself = findings.some(
    (finding) => natureOf(finding) === 'failing' && finding.suspect,
  );

  const tierOf = (finding: Explained): number => {
    const { root } = finding;
    if (finding.cause === 'firing-alert') return 3;
    if (finding.doubtful) return 2;
    if (isCertain(finding)) return 0;
    // Two apps that need each other both crash, and the one that was changed is at fault.
    return root?.isDown && (isCertain(root.finding) || !brokeItself) ? 1 : 2;
  };
  const timeOf = (finding: Explained): number => {
    const at = (finding.root?.finding ?? finding).suspect?.change.at ?? 0;
    return tierOf(finding) === 2 && !finding.doubtful && at <= onset + SEEN_AFTER_MS ? at : 0;
  };
  return findings.toSorted(
    (one, other) =>
      tierOf(one) - tierOf(other) ||
      timeOf(other) - timeOf(one) ||
      NATURES.indexOf(natureOf(one)) - NATURES.indexOf(natureOf(other)) ||
      Number(one.doubtful ?? false) - Number(other.doubtful ?? false),
  );
}
