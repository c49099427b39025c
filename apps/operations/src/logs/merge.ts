import { type LogsAnswer, MaskedText } from '#contracts';
import { MOST_BYTES } from '#secrets';
import type { InstanceExcerpt } from './evidence.js';

export interface TimedLine {
  /** Epoch milliseconds. */
  at: number;
  text: string;
}

/** A line with no time is as old as the one before it. */
export function timedLines({ logs, times }: InstanceExcerpt): TimedLine[] {
  const texts = logs.split('\n');
  let at = 0;
  return times.map((time, index) => ({
    at: (at = time ? Date.parse(time) : at),
    text: texts[index] ?? '',
  }));
}

/** The last lines of several instances as one log, in the order of time, each after its instance's name. */
export function merged(excerpts: InstanceExcerpt[], mostLines: number): LogsAnswer {
  const all = excerpts
    .flatMap((each) =>
      timedLines(each).map(({ at, text }) => ({ at, text: `[${each.instance}] ${text}` })),
    )
    .sort((one, other) => one.at - other.at);
  let bytes = -1; // The last line needs no newline.
  const shown = all
    .slice(-mostLines)
    .reverse()
    .filter(({ text }) => (bytes += Buffer.byteLength(text) + 1) <= MOST_BYTES)
    .reverse();
  return {
    logs: MaskedText.parse(shown.map(({ text }) => text).join('\n')),
    lines: shown.length,
    cut: shown.length < all.length || excerpts.some(({ cut }) => cut),
  };
}
