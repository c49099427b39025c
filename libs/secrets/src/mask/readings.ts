import { BACKSLASH, COLOUR, ENTITY, type Escape, PERCENT, QUOTE } from './escapes.js';
import { original, rewrite, select, type View } from './view.js';

export interface Reading extends View {
  kind: 'text' | 'unwrapped' | 'binary';
}

/** An escape to undo, and the escapes that programs put beneath it. */
type Layer = readonly [Escape, ...Layer[]];

const LAYERS: readonly Layer[] = [
  [BACKSLASH, [BACKSLASH, [BACKSLASH]], [PERCENT], [ENTITY], [QUOTE], [COLOUR]],
  [PERCENT, [PERCENT], [BACKSLASH]],
  [ENTITY, [ENTITY], [BACKSLASH], [PERCENT]],
  [QUOTE, [BACKSLASH]],
];

/**
 * The text, and all that it may be an encoding of. Decoding the text, rather than encoding each
 * secret, covers every dialect and mix of an encoding and keeps the index of secrets small.
 *
 * @param redraws the line breaks, counted from 0, across which the text is read as one line too
 */
export function* readingsOf(bytes: string, redraws: number[] = []): Generator<Reading> {
  const text = original(bytes);
  if (bytes.includes('\n')) yield { ...unwrap(text), kind: 'unwrapped' };
  yield* withDecodings(text);
  if (redraws.length > 0) yield* withDecodings(withoutBreaks(text, new Set(redraws)));
}

function* withDecodings(text: View): Generator<Reading> {
  yield* textAndBinary(text);
  for (const layer of LAYERS) if (holds(text, layer)) yield* peel(linesWith(layer, text), layer);
}

const holds = ({ bytes }: View, [{ pattern }]: Layer): boolean => bytes.search(pattern) >= 0;

function* peel(view: View, [escape, ...beneath]: Layer): Generator<Reading> {
  const peeled = rewrite(view, escape.pattern, escape.undo);
  yield* textAndBinary(peeled);
  for (const layer of beneath) if (holds(peeled, layer)) yield* peel(peeled, layer);
}

function* textAndBinary(view: View): Generator<Reading> {
  yield { ...view, kind: 'text' };

  // The separators decode to NUL, which keeps one run from running into the next.
  const unwrapped = unwrap(view);
  const base64 = select(unwrapped, /[\w+/-]{8,}/g, 'AAAA');
  for (const skip of [0, 1, 2, 3]) yield decode(base64, 'base64', skip);

  const spacedHex = select(unwrapped, /[\da-f][\da-f :]{11,}/gi, '0000');
  const hex = rewrite(spacedHex, /[ :]+/g, () => '');
  for (const skip of [0, 1]) yield decode(hex, 'hex', skip);
}

function decode(digits: View, encoding: 'base64' | 'hex', skip: number): Reading {
  const [digitCount, byteCount] = encoding === 'hex' ? [2, 1] : [4, 3];
  return {
    kind: 'binary',
    bytes: Buffer.from(digits.bytes.slice(skip), encoding).toString('latin1'),
    source: ({ start, end }) =>
      digits.source({
        start: skip + Math.floor((start * digitCount) / byteCount),
        end: skip + Math.ceil((end * digitCount) / byteCount),
      }),
  };
}

function unwrap(view: View): View {
  return rewrite(view, /\r?\n[ \t]*/g, () => '');
}

function withoutBreaks(view: View, breaks: Set<number>): View {
  let index = 0;
  return rewrite(view, /\n/g, () => (breaks.has(index++) ? '' : '\n'));
}

/** Most lines hold no escape, and need no second reading. */
function linesWith([{ pattern }]: Layer, text: View): View {
  const line = new RegExp(`^.*?(?:${pattern.source}).*`, `${pattern.flags}m`);
  return select(text, line, '\n\0\n');
}
