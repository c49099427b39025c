import type { Cover } from './cover.js';
import type { Sighting } from './finder.js';
import type { Labels } from './labels.js';
import type { Tile } from './needles.js';
import type { Span } from './view.js';

// These patterns read bytes: E2 80 A6 is "…", and EF BF BD is what a split character becomes.
const CUT_AFTER = /(?:[%\\&][\w#%\\{]{0,11}|\xef\xbf\xbd)?(?=\n?$|["']?(?:\.{3}|\xe2\x80\xa6))/y;
const CUT_BEFORE = /(?<=^|\.{3}|\xe2\x80\xa6|\*{3})/y;
const WORD_BREAK = /[\0- "]/;

/**
 * Hides what a sighting stands for. What it hides depends only on text that earlier turns have
 * left, never on what they hid: that is why a guess learns nothing.
 */
export function claim(cover: Cover, labels: Labels, sighting: Sighting): void {
  const { needle, turn, name, reading, starts } = sighting;
  // Without line breaks, the word around a tile would run on into the next line.
  if (reading.kind === 'unwrapped' && needle.kind !== 'whole') return;

  let hiddenUpTo = 0;
  for (const start of starts) {
    const found = { start, end: start + needle.bytes.length };
    const match = reading.source(found);
    if (cover.isHiddenBefore(turn, match.start)) continue;
    if (needle.kind === 'tile' && match.end <= hiddenUpTo) continue;
    const extent = extentOf(cover, sighting, found, match);
    const hidden = extent && cover.claim(turn, match, extent);
    if (hidden && name) labels.add(hidden, name);
    hiddenUpTo = hidden?.end ?? hiddenUpTo;
  }
}

function extentOf(cover: Cover, sighting: Sighting, found: Span, match: Span): Span | undefined {
  const { needle, turn, reading } = sighting;
  const { start, end } = match;
  // A cut through base64 or hex may leave a digit that is not yet a byte.
  const slacks = reading.kind === 'binary' ? [0, 1] : [0];

  switch (needle.kind) {
    case 'whole':
      return reading.kind === 'binary' ? withPadding(cover.bytes, match) : match;
    case 'tile':
      return reading.source(wordAround(reading.bytes, found, needle));
    case 'head':
      for (const cut of slacks.map((slack) => end + slack)) {
        const rest = cover.isHiddenBefore(turn, cut) ? '' : matchAt(CUT_AFTER, cover.bytes, cut);
        if (rest !== undefined) return { start, end: cut + rest.length };
      }
      return undefined;
    case 'tail':
      for (const cut of slacks.map((slack) => start - slack)) {
        const isCut =
          cover.isHiddenBefore(turn, cut - 1) || matchAt(CUT_BEFORE, cover.bytes, cut) === '';
        if (isCut) return { start: Math.max(cut, 0), end };
      }
      return undefined;
  }
}

function wordAround(bytes: string, found: Span, { before, after }: Tile): Span {
  const isInWord = (index: number): boolean => !WORD_BREAK.test(bytes[index] ?? ' ');
  let { start, end } = found;
  while (start > found.start - before && isInWord(start - 1)) start--;
  while (end < found.end + after && isInWord(end)) end++;
  return { start, end };
}

function withPadding(bytes: string, { start, end }: Span): Span {
  return { start, end: end + (matchAt(/={1,2}/y, bytes, end)?.length ?? 0) };
}

function matchAt(sticky: RegExp, bytes: string, index: number): string | undefined {
  sticky.lastIndex = index;
  return sticky.exec(bytes)?.[0];
}
