import { SHORTEST_ANCHOR } from './anchors.js';
import { toBytes } from './bytes.js';
import { clean } from './clean.js';
import { piecesOf, SHORTEST_SECRET } from './pieces.js';

/** Something to look for, and what finding it means. */
export type Needle =
  /** All of a piece. */
  | { kind: 'whole'; bytes: string }
  /** Its first or last few bytes, which count only where the text is visibly cut. */
  | { kind: 'head' | 'tail'; bytes: string }
  | Tile;

/**
 * A stretch long enough to betray its piece anywhere. It hides the word around it, as far as the
 * piece reaches `before` and `after` it, without comparing: a mask that ended at the first wrong
 * character would spell out the secret to anyone who can make the app print guesses.
 */
export interface Tile {
  kind: 'tile';
  bytes: string;
  before: number;
  after: number;
}

const TILE_OF_RANDOM_TEXT = 8;
const TILE_OF_WORDS = 12;
const LONGEST_REACH = 256;
/** Tiles lie side by side this far into a piece, and this far apart from there on. */
const DENSELY_TILED = 128;
/** A bundle of certificates has a thousand lines. Later ones get one tile each. */
const FULLY_TILED_PIECES = 16;

/** @param wholeOnly leaves out its parts, so that no guess at a part can be confirmed */
export function needlesOf(value: string, wholeOnly = false): Needle[] {
  const pieces = wholeOnly ? [{ text: value, opaque: false }] : piecesOf(value);
  return pieces.flatMap(({ text, opaque }, position) =>
    spellingsOf(text).flatMap((bytes): Needle[] => {
      const whole = { kind: 'whole', bytes } as const;
      if (!opaque) return [whole];
      if (position >= FULLY_TILED_PIECES) return [whole, ...tilesOf(bytes).slice(0, 1)];
      return [whole, ...tilesOf(bytes), ...endsOf(bytes)];
    }),
  );
}

/** The forms that no reading of the text turns back into the piece. */
function spellingsOf(text: string): string[] {
  const formEncoded = text.replaceAll(' ', '+');
  const jsonInsideBase64 = JSON.stringify(text).slice(1, -1);
  const spellings = [text, clean(text), formEncoded, jsonInsideBase64].map(toBytes);
  const latin1 = /[\u0100-\uffff]/.test(text) ? [] : [text];
  // Cleaning may leave less of a secret than its six characters.
  return [...new Set([...spellings, ...latin1])].filter(
    (bytes) => bytes.length >= SHORTEST_ANCHOR && bytes.trim() !== '',
  );
}

/** Tiles do not overlap, but for the last, so that knowing one is no help in guessing the next. */
function tilesOf(bytes: string): Tile[] {
  const tiles: Tile[] = [];
  const add = (start: number, size: number): void => {
    if (start < 0 || start + size > bytes.length || size === bytes.length) return;
    tiles.push({
      kind: 'tile',
      bytes: bytes.slice(start, start + size),
      before: Math.min(start, LONGEST_REACH),
      after: Math.min(bytes.length - start - size, LONGEST_REACH),
    });
  };
  for (let start = 0; start < bytes.length;) {
    const size = tileSize(bytes.slice(start, start + TILE_OF_RANDOM_TEXT));
    add(start, size);
    start += start < DENSELY_TILED ? size : DENSELY_TILED;
  }
  const size = tileSize(bytes.slice(-TILE_OF_RANDOM_TEXT));
  add(bytes.length - size, size);
  return tiles;
}

function tileSize(sample: string): number {
  return /\d[a-zA-Z]|[a-z][A-Z]/.test(sample) ? TILE_OF_RANDOM_TEXT : TILE_OF_WORDS;
}

/** The ends that are too short to hold a tile. */
function endsOf(bytes: string): Needle[] {
  const ends: Needle[] = [];
  for (let size = SHORTEST_SECRET; size < Math.min(bytes.length, TILE_OF_WORDS); size++) {
    const [head, tail] = [bytes.slice(0, size), bytes.slice(-size)];
    if (size < tileSize(bytes.slice(0, TILE_OF_RANDOM_TEXT))) {
      ends.push({ kind: 'head', bytes: head });
    }
    if (size < tileSize(bytes.slice(-TILE_OF_RANDOM_TEXT))) {
      ends.push({ kind: 'tail', bytes: tail });
    }
  }
  return ends;
}
