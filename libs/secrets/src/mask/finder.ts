import { Anchors } from './anchors.js';
import type { Needle } from './needles.js';
import type { Reading } from './readings.js';

/** This much of each needle is looked for. The rest is compared where that is found. */
const ANCHOR_LENGTH = 16;
const COSTLY_COMPARISON = 64;
const LONG_REPETITION = 64;

/** All the places at which one needle stands in one reading. */
export interface Sighting {
  needle: Needle;
  turn: number;
  /** That of the variable whose value it is. */
  name?: string;
  reading: Reading;
  starts: readonly number[];
}

interface Entry {
  needle: Needle;
  turn: number;
  name?: string;
  anchorOffset: number;
}

/** Finds any number of needles in one pass over a text. */
export class Finder {
  private readonly entriesByAnchor = new Map<string, Entry[]>();
  private readonly anchors = new Anchors();
  private readonly known = new Set<string>();
  /** In bytes. */
  longestNeedle = 0;

  *find(reading: Reading): Generator<Sighting> {
    for (const [anchor, positions] of this.anchorsIn(reading.bytes)) {
      for (const entry of this.entriesByAnchor.get(anchor) ?? []) {
        const { needle, turn, name } = entry;
        const starts = needle.bytes === anchor ? positions : confirm(entry, positions, reading);
        if (starts.length > 0) yield { needle, turn, name, reading, starts };
      }
    }
  }

  add(needle: Needle, turn: number, name?: string): void {
    const key = `${turn} ${name} ${Object.values(needle).join()}`;
    if (this.known.has(key)) return;
    this.known.add(key);
    this.longestNeedle = Math.max(this.longestNeedle, needle.bytes.length);

    const anchorAt = (offset: number): string => needle.bytes.slice(offset, offset + ANCHOR_LENGTH);
    // Values often begin alike. An anchor of its own spares each a comparison at the others' places.
    const lastOffset = Math.max(needle.bytes.length - ANCHOR_LENGTH, 0);
    let anchorOffset = 0;
    while (anchorOffset < lastOffset && this.entriesByAnchor.has(anchorAt(anchorOffset))) {
      anchorOffset = Math.min(anchorOffset + ANCHOR_LENGTH, lastOffset);
    }
    append(this.entriesByAnchor, anchorAt(anchorOffset), { needle, turn, name, anchorOffset });
    this.anchors.add(anchorAt(anchorOffset));
  }

  private anchorsIn(bytes: string): Map<string, number[]> {
    const positions = new Map<string, number[]>();
    this.anchors.forEachIn(bytes, (anchor, position) => {
      if (!isRedundant(anchor, position, positions.get(anchor)))
        append(positions, anchor, position);
    });
    return positions;
  }
}

/** Deep in "xxxx…" and its like, an anchor stands everywhere. Places side by side cover as much. */
function isRedundant(anchor: string, position: number, earlier: number[] = []): boolean {
  const overlaps = (back: number): boolean =>
    back <= earlier.length &&
    position - (earlier[earlier.length - back] ?? 0) < back * anchor.length;
  return overlaps(1) && overlaps(LONG_REPETITION);
}

function confirm({ needle, anchorOffset }: Entry, anchors: number[], text: Reading): number[] {
  const starts: number[] = [];
  let resumeAt = 0;
  for (const anchor of anchors) {
    const start = anchor - anchorOffset;
    if (start < resumeAt) continue;
    let same = 0;
    while (same < needle.bytes.length && needle.bytes[same] === text.bytes[start + same]) same++;
    if (same === needle.bytes.length) starts.push(start);
    // Only "xxxx…" and its like recur this soon, and comparing at each place would be quadratic.
    if (same > COSTLY_COMPARISON) resumeAt = start + same / 2;
  }
  return starts;
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
