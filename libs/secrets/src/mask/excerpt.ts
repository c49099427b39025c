import { MaskedText } from '#contracts';
import { HIDDEN } from './cover.js';
import { framesOf, FrameFilter } from './frames.js';
import { escapeRegExp } from './hide-names.js';
import type { Masker } from './mask.js';
import { type Frame, type LogLine, maskPassage, type Range, type RawLog } from './passage.js';

export interface LogQuery {
  lines: number;
  since?: Date;
  /** Literal, and case-insensitive. */
  search?: string;
}

export interface LogExcerpt {
  logs: MaskedText;
  lines: number;
  /** When each line was written. */
  times: (string | null)[];
  /** Something that matched, or may have, was left out. */
  cut: boolean;
}

export const MOST_BYTES = 64 * 1024;
const LONGEST_LINE = 4096;
/** A progress bar that is never drawn again, and only grows. */
const LONG_BAR = /\.{256,}|#{256,}|={256,}|\*{256,}/g;
const LAST_MARKER = /\[… (\d{1,15}) characters cut …\]$/;

/** Each takes the event loop for about a millisecond. */
const PASSAGE_CHARACTERS = 64 * 1024;

/**
 * Masks a log from its end, one passage after another, until the query has its lines. Only masked
 * text is searched, so neither the answer nor the time that it takes can tell what is hidden.
 */
export async function excerpt(log: RawLog, mask: Masker, query: LogQuery): Promise<LogExcerpt> {
  return (await select(log, mask, query)).found;
}

/** For the last part of a log. Undefined if the query, or the mask, needs older lines than it has. */
export async function excerptOfEnd(
  end: RawLog,
  mask: Masker,
  query: LogQuery,
): Promise<LogExcerpt | undefined> {
  const { found, needsOlder } = await select(end, mask, query);
  return needsOlder ? undefined : found;
}

async function select(
  { lines, cutAtStart }: RawLog,
  mask: Masker,
  query: LogQuery,
): Promise<{ found: LogExcerpt; needsOlder: boolean }> {
  const log = { lines: lines.flatMap(framesOf), cutAtStart };
  const frames = new FrameFilter();
  const search = new RegExp(escapeRegExp(query.search ?? ''), 'iu');
  const shown: LogLine[] = [];
  let bytes = -1; // The last line needs no newline.
  let shortened = false;
  let needsOlder = log.lines.length === 0;
  const result = (leftOut: boolean): { found: LogExcerpt; needsOlder: boolean } => {
    const inOrder = shown.toReversed();
    const logs = MaskedText.parse(inOrder.map(({ text }) => text).join('\n'));
    const times = inOrder.map(({ at }) => at);
    return { found: { logs, lines: shown.length, times, cut: shortened || leftOut }, needsOlder };
  };

  // One line more than is asked for says whether any was left out.
  const linesAtOnce = query.search ? Infinity : query.lines + 1;
  for (const range of rangesFromEnd(log.lines, linesAtOnce, mask.reach)) {
    const isRecent = recency(log.lines, range, query.since);
    if (!isRecent.includes(true)) return result(false);
    const passage = await maskPassage(log, range, mask);
    needsOlder ||= passage.needsOlder;
    const [first] = passage.lines;
    const lostFirst = range.start === 0 && log.cutAtStart && (first === HIDDEN || first === '');
    const matching = passage.lines
      .map((line, index) => ({ ...log.lines[range.start + index], line }))
      .filter(
        ({ line }, index) => isRecent[index] && !(index === 0 && lostFirst) && search.test(line),
      );

    for (const { line, at = null, frameOf } of matching.toReversed()) {
      if (!frames.shows(line, frameOf)) {
        shortened = true;
        continue;
      }
      const short = shorten(line, search);
      bytes += Buffer.byteLength(short) + 1;
      if (shown.length >= query.lines || bytes > MOST_BYTES) return result(true);
      shown.push({ at, text: short });
      shortened ||= line.length > LONGEST_LINE;
    }
  }
  const [firstIsRecent = true] = recency(log.lines, { start: 0, end: 1 }, query.since);
  return result(log.cutAtStart && firstIsRecent);
}

/** Beside a very long secret they are longer, or most of the work would go into their margins. */
function* rangesFromEnd(lines: Frame[], mostLines: number, reach: number): Generator<Range> {
  for (let end = lines.length; end > 0;) {
    let start = end;
    let room = Math.max(PASSAGE_CHARACTERS, 8 * reach);
    let counted = 0;
    do {
      const { text = '', frameOf } = lines[--start] ?? {};
      room -= text.length + 1;
      // The frames of a progress bar count as one line, since few of them are shown.
      if (!frameOf || frameOf !== lines[start - 1]?.frameOf) counted++;
    } while (start > 0 && counted < mostLines && room > (lines[start - 1]?.text.length ?? 0));
    yield { start, end };
    end = start;
  }
}

/** A line with no time is as old as the one before it, and is kept if that is unknown too. */
function recency(lines: LogLine[], { start, end }: Range, since: Date | undefined): boolean[] {
  if (!since) return lines.slice(start, end).map(() => true);
  let time = lines.findLast(({ at }, index) => index < start && at !== null)?.at ?? null;
  return lines.slice(start, end).map(({ at }) => {
    time = at ?? time;
    return time === null || !(Date.parse(time) < since.getTime());
  });
}

/** Keeps the start of an overlong line, or else the part that was searched for. */
function shorten(line: string, search: RegExp): string {
  if (line.length <= LONGEST_LINE) return line;
  // A line that was kept with a job has been shortened before.
  const cutBefore = Number(LAST_MARKER.exec(line)?.[1] ?? 0);
  const text = line
    .replace(LAST_MARKER, '')
    .replace(LONG_BAR, (bar) => bar.slice(0, 8) + marker(bar.length - 8));
  const found = text.length > LONGEST_LINE ? text.search(search) : 0;
  const start = Math.max(found - LONGEST_LINE / 2, 0);
  const kept = text.slice(start, start + LONGEST_LINE).toWellFormed();
  return marker(start) + kept + marker(text.length - start - kept.length + cutBefore);
}

function marker(characters: number): string {
  return characters > 0 ? `[… ${characters} characters cut …]` : '';
}
