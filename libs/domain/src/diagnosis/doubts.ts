import { kindOf } from '../timeline/snapshot.js';
import type { Explained } from './ranking.js';
import { SLACK_MS } from './suspects.js';
import { signsAmong } from './symptoms.js';

type Doubt = (finding: Explained, all: Explained[]) => boolean;

/** A word after one slash is part of a path, and no host. */
const isNamed = ({ names = [] }: Explained, all: Explained[]): boolean =>
  signsAmong(all)
    .flatMap(({ quotes = [] }) => quotes)
    .flatMap((quote) => quote.replace(/(?<!\/)\/[\w-]+/g, ' ').split(/[^\w-]+/))
    .some((word) => names.includes(word));

const touchesOnly = ({ suspect }: Explained, kind: string): boolean =>
  suspect?.differences.every(({ object }) => kindOf(object) === kind) ?? false;

/** An app may do well without one of its dependencies. Its errors then name another, or began with a later change. */
const isBystander: Doubt = (finding, all) => {
  if (!finding.names || isNamed(finding, all)) return false;
  const since = finding.root?.finding.suspect?.change.at ?? Infinity;
  return all.some(
    (other) =>
      isNamed(other, all) ||
      (other.cause === 'error-logs' &&
        !other.mayBeOlder &&
        (other.suspect?.change.at ?? 0) > since + SLACK_MS),
  );
};

/** The app ran well under its own change, and its errors name a dependency that is in trouble. */
const isEcho: Doubt = ({ cameLate = false }, all) =>
  cameLate && all.some((other) => other.cause === 'dependency-down' && isNamed(other, all));

/** Both sides have a new password, so the fault is with the side that has not read it. */
const isOtherHalfOfRotation: Doubt = (finding, all) =>
  finding.cause === 'dependency-changed' &&
  touchesOnly(finding, 'secret') &&
  all.some((other) => other.cause === 'stale-config' && touchesOnly(other, 'secret'));

/** The errors came with the change of a config file, so the app has read it. A restart would not help, and may not survive it. */
const wasReadLive: Doubt = ({ cause, suspect }, all) =>
  cause === 'stale-config' &&
  suspect !== undefined &&
  suspect.differences.every(({ from, to }) => (to ?? from)?.visibility === 'lines') &&
  all.some((other) => other.cause === 'error-logs' && other.suspect?.change === suspect.change);

/** Marks as doubtful the findings that others contradict. */
export const withDoubts = <Each extends Explained>(findings: Each[]): Each[] =>
  findings.map((finding) =>
    [isBystander, isEcho, isOtherHalfOfRotation, wasReadLive].some((doubt) =>
      doubt(finding, findings),
    )
      ? { ...finding, doubtful: true }
      : finding,
  );
