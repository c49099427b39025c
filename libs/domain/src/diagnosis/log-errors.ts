import { areAlike, isContinuation, isErrorLine, wordsOf } from './error-lines.js';

// Times here are epoch milliseconds.

/** The end of one instance's log, masked. */
export interface LogWindow {
  instance: string;
  /** The container, if it is not the app's own. */
  sidecar?: string;
  /** The instance does not run the latest spec. */
  outdated?: true;
  /** The time that it covers. */
  from: number;
  until: number;
  /** The log has earlier lines, which were not read. */
  cut?: boolean;
  lines: { at: number; text: string }[];
}

/** What an app logged for a while. It outlives the instances, so that later logs can be compared with it. */
export interface LogSample {
  lines: number;
  /** Summed over the instances. */
  seconds: number;
  errors: { words: string[]; count: number; since: number }[];
  /** By container. Each is compared with itself only, since one may write far more than another. */
  sidecars?: Record<string, LogSample>;
}

/** Error lines that say the same. */
export interface ErrorGroup {
  words: string[];
  /** Oldest first. */
  entries: Entry[];
}

interface Entry {
  instance: string;
  at: number;
  text: string;
}

const MOST_GROUPS = 30;
const FEWEST_ERRORS = 3;
/** Errors must be this many times as frequent as before, or the rise may be chance. */
const RISE_FACTOR = 4;
/** An error that follows every request makes up at least this much of a log. */
const MAIN_SHARE = 1 / 3;
/** After so many times the ordinary lines that there were between two errors, the next is overdue. */
const CLEAN_LINES = 10;

const entriesOf = (windows: LogWindow[]): Entry[] =>
  windows
    .flatMap(({ instance, lines }) => lines.map((line) => ({ instance, ...line })))
    .filter(({ text }) => !isContinuation(text))
    .sort((one, other) => one.at - other.at);

/** The largest first. */
function groupsOf(entries: Entry[]): ErrorGroup[] {
  const groups: ErrorGroup[] = [];
  for (const entry of entries.filter(({ text }) => isErrorLine(text))) {
    const words = wordsOf(entry.text);
    const group = groups.find((each) => areAlike(each.words, words));
    if (group) group.entries.push(entry);
    else groups.push({ words, entries: [entry] });
  }
  return groups
    .sort((one, other) => other.entries.length - one.entries.length)
    .slice(0, MOST_GROUPS);
}

const secondsOf = (windows: LogWindow[], from: number, until: number): number =>
  windows.reduce(
    (sum, each) => sum + Math.max(Math.min(each.until, until) - Math.max(each.from, from), 0),
    0,
  ) / 1000;

/** The app's own first, under no name. */
export function byContainer(windows: LogWindow[]): [string | undefined, LogWindow[]][] {
  const names = new Set([undefined, ...windows.map(({ sidecar }) => sidecar)]);
  return [...names].map((name) => [name, windows.filter(({ sidecar }) => sidecar === name)]);
}

export const partOf = (sample: LogSample | undefined, sidecar?: string): LogSample | undefined =>
  sidecar === undefined ? sample : sample?.sidecars?.[sidecar];

export function sampleOf(windows: LogWindow[]): LogSample {
  const sidecars = byContainer(windows).flatMap(([name, own]) =>
    name === undefined ? [] : [[name, sampleOfOne(own)] as const],
  );
  return {
    ...sampleOfOne(windows.filter(({ sidecar }) => sidecar === undefined)),
    sidecars: Object.fromEntries(sidecars),
  };
}

function sampleOfOne(windows: LogWindow[]): LogSample {
  const entries = entriesOf(windows);
  return {
    lines: entries.length,
    seconds: secondsOf(windows, 0, Infinity),
    errors: groupsOf(entries).map(({ words, entries: all }) => ({
      words,
      count: all.length,
      since: all[0]?.at ?? 0,
    })),
  };
}

export const matchesIn = (sample: LogSample | undefined, words: string[]): LogSample['errors'] =>
  sample?.errors.filter((each) => areAlike(each.words, words)) ?? [];

export interface Comparison {
  /** From before the recent changes. */
  usual?: LogSample;
  /** A change can explain errors, so less is needed to take them seriously. */
  changed: boolean;
}

/** Of one container: the errors that are new, or much more frequent, and have not stopped. Each from where it rose. */
export function unusualErrors(windows: LogWindow[], comparison: Comparison): ErrorGroup[] {
  const entries = entriesOf(windows);
  const groups = groupsOf(entries);
  const noise = new Set(
    groups
      .filter(({ words }) => matchesIn(comparison.usual, words).length > 0)
      .flatMap((group) => group.entries),
  );
  return groups.flatMap((group) => {
    // The second start is for an error that there always was a little of.
    const starts = [0, Math.floor(group.entries.length / 4)];
    const start = starts.find((each) =>
      hasRisen(group, each, { windows, entries, noise }, comparison),
    );
    if (start === undefined) return [];
    const risen = { ...group, entries: group.entries.slice(start) };
    return hasStopped(risen, windows, comparison) ? [] : [risen];
  });
}

interface Log {
  windows: LogWindow[];
  entries: Entry[];
  /** The errors that the app logged before too. */
  noise: Set<Entry>;
}

function hasRisen(
  group: ErrorGroup,
  start: number,
  { windows, entries, noise }: Log,
  { usual, changed }: Comparison,
): boolean {
  const errors = new Set(group.entries.slice(start));
  const [first] = errors;
  if (!first || errors.size < FEWEST_ERRORS) return false;
  const since = entries.slice(entries.indexOf(first));
  const before = {
    errors: matchesIn(usual, group.words).reduce((sum, { count }) => sum + count, start),
    lines: (usual?.lines ?? 0) + entries.length - since.length,
    seconds: (usual?.seconds ?? 0) + secondsOf(windows, 0, first.at),
  };
  const tooMany = RISE_FACTOR * (before.errors + 1);
  const share = errors.size / since.length;
  if (share * before.lines >= tooMany) return true;

  // An app that logs little but errors has no share to speak of, so it is judged by their rate.
  const instances = new Set([...errors].map(({ instance }) => instance));
  const beside = since.filter(
    (each) => instances.has(each.instance) && (errors.has(each) || !noise.has(each)),
  );
  if (errors.size < MAIN_SHARE * beside.length) return false;
  if (before.errors === 0 && changed) return true;
  const shareBefore = before.errors / Math.max(before.lines, 1);
  const isMoreTraffic = shareBefore < 0.8 && share < 1.5 * shareBefore;
  const rate = errors.size / Math.max(secondsOf(windows, first.at, Infinity), windows.length);
  return !isMoreTraffic && rate * before.seconds >= tooMany;
}

/** Silence alone says little: an app that nobody calls logs no errors. */
function hasStopped(
  { entries }: ErrorGroup,
  windows: LogWindow[],
  { changed }: Comparison,
): boolean {
  const [first = 0, last = 0] = [entries[0]?.at, entries.at(-1)?.at];
  const ordinary = entriesOf(
    windows.filter(({ instance }) => entries.some((entry) => entry.instance === instance)),
  ).filter(({ at, text }) => at >= first && !isErrorLine(text));
  const since = ordinary.filter(({ at }) => at > last).length;
  const between = (ordinary.length - since) / entries.length;
  const hasRecovered = since >= CLEAN_LINES * Math.max(between, 1);
  const patienceMs = hasRecovered ? 3000 : since > 0 ? 15_000 : changed ? 900_000 : 30_000;
  const usualGapMs = (last - first) / (entries.length - 1);
  const quietMs = Math.max(...windows.map(({ until }) => until)) - last;
  return quietMs > Math.max(patienceMs, Math.min(10 * usualGapMs, 900_000));
}
