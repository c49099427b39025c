import type { IncidentView } from '#contracts';
import { CAUSES } from './causes.js';
import { namesInWords, type RawFinding, timeInWords } from './finding.js';
import { type LogSample, type LogWindow, matchesIn, unusualErrors } from './log-errors.js';
import { type History, suspectOf } from './suspects.js';

const GROUPS_QUOTED = 3;
/** Errors within so many lines of the start of what was read did not begin there. */
const EDGE_LINES = 10;

/** @param usual what the app logged before the recent changes */
export function errorFindings(
  windows: LogWindow[],
  usual: LogSample | undefined,
  history: History,
): RawFinding[] {
  const changed = suspectOf({ cause: 'error-logs', statement: '' }, history) !== undefined;
  const groups = unusualErrors(windows, { usual, changed });
  const entries = groups.flatMap((group) => group.entries);
  if (entries.length === 0) return [];

  // The instances that logged them first may be gone, but a sample of their log is not.
  const earlier = groups
    .filter(({ words }) => matchesIn(usual, words).length === 0)
    .flatMap(({ words }) => history.changes.flatMap(({ sample }) => matchesIn(sample, words)));
  const first = Math.min(...entries.map(({ at }) => at));
  const onset = Math.min(first, ...earlier.map(({ since }) => since));
  const instances = [...new Set(entries.map(({ instance }) => instance))];
  const lines = windows.flatMap((window) => window.lines).filter(({ at }) => at >= first).length;
  const mayBeOlder = windows.some(
    (window) => window.cut && window.lines.slice(0, EDGE_LINES).some(({ at }) => at === onset),
  );
  const isOdd = instances.length === 1 && windows.length > 1;
  return [
    {
      cause: isOdd ? 'odd-instance' : 'error-logs',
      statement: `Errors that are new, or much more frequent, since ${timeInWords(onset)}${mayBeOlder ? ' or earlier' : ''}: ${entries.length} of the last ${lines} lines, in ${instances.length} of ${windows.length} instances read (${namesInWords(instances)}).`,
      quotes: groups
        .slice(0, GROUPS_QUOTED)
        .map((group) => `${group.entries.length}× ${group.entries.at(-1)?.text}`),
      instances,
      onset,
      mayBeOlder,
    },
  ];
}

export const checkFindings = (
  incidents: Pick<IncidentView, 'check' | 'detail' | 'failingSince'>[],
): RawFinding[] =>
  incidents.map(({ check, detail, failingSince }) => ({
    cause: 'failing-check',
    statement: `The check "${check.name}" has been failing since ${timeInWords(Date.parse(failingSince))}. ${detail}`,
    onset: Date.parse(failingSince),
  }));

/** Those that show that the app fails, and leave open why. */
export const signsAmong = <Each extends { cause: RawFinding['cause'] }>(findings: Each[]): Each[] =>
  findings.filter(({ cause }) => ['failing', 'symptom'].includes(CAUSES[cause].nature));
