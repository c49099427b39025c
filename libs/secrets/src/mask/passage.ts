import { clean } from './clean.js';
import type { Masker } from './mask.js';

export interface LogLine {
  /** An ISO time. */
  at: string | null;
  /** Holds no newline. */
  text: string;
}

/** A line of a log, or one drawing of a line that was drawn several times. */
export interface Frame extends LogLine {
  frameOf?: LogLine;
}

/** The bounded end of a log, as a runtime read it. Its last line may stop in mid-secret. */
export interface RawLog {
  lines: LogLine[];
  /** Older text was dropped, perhaps in mid-line and mid-secret. */
  cutAtStart: boolean;
}

/** Lines of a log, from `start` up to and without `end`. */
export interface Range {
  start: number;
  end: number;
}

/** The cleaned text on one side of a range, with the line break that joins the two. */
interface Margin {
  /** Every match that touches the range lies within this. */
  near: string;
  /** Every match that the margin's own edge cuts lies within this. */
  far: string;
  /** The log ends before the margin does, so all of it is `near`. */
  endsEarly: boolean;
}

/** More than the longest private key that the mask finds by its format. */
const KEY_REACH = 20 * 1024;
const KEY_LABEL = 'PRIVATE KEY';
const KEY_BODY = /^[\w+/=]*(?:\s+[\w+/=]{16,})*\s*$/;

/**
 * Masks some lines of a log as masking all of it would, by reading only as far around them as a
 * secret can reach. `needsOlder` says that this was further back than the log goes.
 */
export async function maskPassage(
  log: RawLog,
  range: Range,
  mask: Masker,
): Promise<{ lines: string[]; needsOlder: boolean }> {
  const text = log.lines.slice(range.start, range.end).map(cleaned).join('\n');
  const { before, after, needsOlder } = marginsOf(log.lines, range, text, mask.reach);
  const skipped = breaksIn(before.far + before.near);
  const read = log.lines.slice(range.start - skipped, range.end + breaksIn(after.near + after.far));
  const masked = await mask.text(before.near + text + after.near, {
    lead: before.far,
    trail: after.far,
    cutAtStart: before.endsEarly && log.cutAtStart,
    redraws: redrawsIn(read),
  });
  const lines = masked.split('\n').slice(skipped, skipped + range.end - range.start);
  return { lines, needsOlder };
}

const breaksIn = (text: string): number => text.split('\n').length - 1;

const redrawsIn = (lines: Frame[]): number[] =>
  lines.flatMap(({ frameOf }, index) =>
    frameOf && frameOf === lines[index + 1]?.frameOf ? index : [],
  );

/** Wide enough for a private key only where there is one, since that costs many times as much. */
function marginsOf(
  lines: LogLine[],
  { start, end }: Range,
  text: string,
  reach: number,
): { before: Margin; after: Margin; needsOlder: boolean } {
  const before = marginBefore(lines, start, reach);
  const wideAfter = marginAfter(lines, end, Math.max(reach, KEY_REACH));
  const keyEnds = (text + wideAfter.near).includes(KEY_LABEL);
  const narrow = { before, after: marginAfter(lines, end, reach), needsOlder: before.endsEarly };
  if (!keyEnds && !KEY_BODY.test(before.near)) return narrow;

  const wideBefore = marginBefore(lines, start, Math.max(reach, KEY_REACH));
  const needsOlder = wideBefore.endsEarly;
  return keyEnds || wideBefore.near.includes(KEY_LABEL)
    ? { before: wideBefore, after: wideAfter, needsOlder }
    : { ...narrow, needsOlder };
}

function marginBefore(lines: LogLine[], start: number, reach: number): Margin {
  const taken = take(lines, start - 1, -1, 2 * reach);
  const text = taken
    .map((line) => `${line}\n`)
    .reverse()
    .join('');
  const near = skip(text, text.length - 1, -1, reach);
  const far = skip(text, near, -1, reach);
  if (far < 0) return { near: text, far: '', endsEarly: true };
  return { near: text.slice(near + 1), far: text.slice(far + 1, near + 1), endsEarly: false };
}

function marginAfter(lines: LogLine[], end: number, reach: number): Margin {
  const text = take(lines, end, 1, 2 * reach)
    .map((line) => `\n${line}`)
    .join('');
  const near = skip(text, 0, 1, reach);
  const far = skip(text, near, 1, reach);
  if (far >= text.length) return { near: text, far: '', endsEarly: true };
  return { near: text.slice(0, near), far: text.slice(near, far), endsEarly: false };
}

/** Cleaned lines, from one on in a direction, until they hold more than this much that is not blank. */
function take(lines: LogLine[], from: number, step: 1 | -1, characters: number): string[] {
  const taken: string[] = [];
  for (let index = from, left = characters + 2; left >= 0; index += step) {
    const line = lines[index];
    if (!line) break;
    const text = cleaned(line);
    taken.push(text);
    left -= text.replace(/[ \t]+/g, '').length;
  }
  return taken;
}

/** The place after so many characters that are not blank. It never splits a surrogate pair. */
function skip(text: string, from: number, step: 1 | -1, characters: number): number {
  let index = from;
  for (let left = characters; left > 0 && index >= 0 && index < text.length; index += step) {
    if (text.charCodeAt(index) > 0x20) left--;
  }
  const splitsPair = (text.codePointAt(step === 1 ? index - 1 : index) ?? 0) > 0xffff;
  return splitsPair ? index + step : index;
}

const cleaned = ({ text }: LogLine): string => clean(text.replaceAll('\n', ' '));
