import { type Incident, incidentTitle } from '../incidents/incident.js';
import { sentences } from '../words.js';
import { CAUSES } from './causes.js';
import { namesInWords, type RawFinding, timeInWords } from './finding.js';
import {
  byContainer,
  type LogSample,
  type LogWindow,
  matchesIn,
  partOf,
  unusualErrors,
} from './log-errors.js';
import { type History, suspectOf } from './suspects.js';

const GROUPS_QUOTED = 3;
/** Errors within so many lines of the start of what was read did not begin there. */
const EDGE_LINES = 10;
/** A sample with fewer lines does not show that the app was well. */
const LEAST_SAMPLE_LINES = 10;
/** A log is silent once it lacks so many of its usual lines. */
const MISSED_LINES = 50;
/** The instances that a change starts log their start before they fall silent. */
const SILENCED_WITHIN_MS = 120_000;

/**
 * One at most: of the app's own container, or else of a sidecar.
 *
 * @param usual what the app logged before the recent changes
 */
export const errorFindings = (
  windows: LogWindow[],
  usual: LogSample | undefined,
  history: History,
): RawFinding[] =>
  byContainer(windows)
    .flatMap(([sidecar, own]) => errorsOf(sidecar, own, partOf(usual, sidecar), history) ?? [])
    .slice(0, 1);

function errorsOf(
  sidecar: string | undefined,
  windows: LogWindow[],
  usual: LogSample | undefined,
  history: History,
): RawFinding | undefined {
  const changed = suspectOf({ cause: 'error-logs', statement: '' }, history) !== undefined;
  const groups = unusualErrors(windows, { usual, changed });
  const entries = groups.flatMap((group) => group.entries);
  if (entries.length === 0) return undefined;

  // The instances that logged them first may be gone, but a sample of their log is not.
  const samples = history.changes.map(({ sample }) => partOf(sample, sidecar));
  const earlier = groups
    .filter(({ words }) => matchesIn(usual, words).length === 0)
    .flatMap(({ words }) => samples.flatMap((sample) => matchesIn(sample, words)));
  const first = Math.min(...entries.map(({ at }) => at));
  const onset = Math.min(first, ...earlier.map(({ since }) => since));
  const mayBeOlder = windows.some(
    (window) => window.cut && window.lines.slice(0, EDGE_LINES).some(({ at }) => at === onset),
  );

  const instances = [...new Set(entries.map(({ instance }) => instance))];
  const lines = windows.flatMap((window) => window.lines).filter(({ at }) => at >= first).length;
  const isOfRollout =
    instances.length < windows.length &&
    windows.every(({ instance, outdated }) => instances.includes(instance) === !outdated);
  const statement = sentences(
    `Errors that are new, or much more frequent, since ${timeInWords(onset)}${mayBeOlder ? ' or earlier' : ''}: ${entries.length} of the last ${lines} lines, in ${instances.length} of ${windows.length} instances read (${namesInWords(instances)}).`,
    sidecar && `They are from the container ${sidecar}.`,
    isOfRollout && 'The rollout is half done, and only the new instances have them.',
  );
  const isOdd = instances.length === 1 && windows.length > 1 && !isOfRollout;
  // A line of an access log has few words, and says less than the error behind it.
  const quotes = groups
    .slice(0, GROUPS_QUOTED)
    .sort((one, other) => other.words.length - one.words.length)
    .map((group) => `${group.entries.length}× ${group.entries.at(-1)?.text}`);
  const cause = isOdd ? 'odd-instance' : 'error-logs';
  const finding: RawFinding = { cause, statement, quotes, instances, onset, mayBeOlder };
  const atFirst = partOf(suspectOf(finding, history)?.change.sample, sidecar);
  const cameLate =
    (atFirst?.lines ?? 0) >= LEAST_SAMPLE_LINES &&
    groups.every(({ words }) => matchesIn(atFirst, words).length === 0);
  return { ...finding, cameLate };
}

/** No finding, since it may just be night. But an app that nobody can reach logs nothing either. */
export function silenceIn(
  windows: LogWindow[],
  usual: LogSample | undefined,
  { changes: [latest] }: Pick<History, 'changes'>,
): string | undefined {
  const own = windows.filter(({ sidecar }) => sidecar === undefined);
  const since = Math.max(...own.map(({ from, lines }) => lines.at(-1)?.at ?? from));
  const perSecond = usual?.seconds ? usual.lines / usual.seconds : 0;
  const missed = own.reduce((sum, { until }) => sum + (perSecond * (until - since)) / 1000, 0);
  if (missed < MISSED_LINES) return undefined;
  return sentences(
    `It has logged nothing since ${timeInWords(since)}, though it used to log all the time: requests may not be reaching it.`,
    latest &&
      Math.abs(latest.at - since) <= SILENCED_WITHIN_MS &&
      `The change ${latest.id} came at about that time. If users have trouble, undo it first.`,
  );
}

export const checkFindings = (incidents: Incident[]): RawFinding[] =>
  incidents.map((incident) => ({
    cause: 'failing-check',
    statement: `The check "${incidentTitle(incident)}" has been failing since ${timeInWords(Date.parse(incident.failingSince))}. ${incident.detail}`,
    onset: Date.parse(incident.failingSince),
  }));

/**
 * One at most, which is laid to what came before the latest alert.
 *
 * @param incidents those of the app's firing alerts, the latest first
 */
export function alertFindings(incidents: Incident[]): RawFinding[] {
  const [latest] = incidents;
  if (!latest) return [];
  const onset = Date.parse(latest.failingSince);
  const quotes = incidents.map(({ alert }) =>
    [alert?.name, alert?.summary].filter(Boolean).join(': '),
  );
  return [
    {
      cause: 'firing-alert',
      statement: `An alert has been firing since ${timeInWords(onset)} (incident ${latest.id})${incidents.length > 1 ? ', and it is not the only one' : ''}.`,
      quotes: [...new Set(quotes)].slice(0, GROUPS_QUOTED),
      onset,
    },
  ];
}

/** The findings that show that the app fails, but not why. */
export const signsAmong = <Each extends { cause: RawFinding['cause'] }>(findings: Each[]): Each[] =>
  findings.filter(({ cause }) => ['failing', 'symptom'].includes(CAUSES[cause].nature));
