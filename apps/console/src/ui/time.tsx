import { Text } from '@mantine/core';
import { type ReactNode, useSyncExternalStore } from 'react';

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
] as const;

const full = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export const fullTime = (time: string): string => full.format(new Date(time));

export function duration(from: string, to: string): string {
  const seconds = Math.max(0, Date.parse(to) - Date.parse(from)) / 1000;
  if (seconds < 60) return `${seconds.toFixed(1)}s`;
  return `${Math.floor(seconds / 60)}m ${Math.floor(seconds % 60)}s`;
}

/** In its largest whole unit, such as `3h`. */
export function span(seconds: number): string {
  const [unit, size] = UNITS.find(([, each]) => seconds >= each) ?? ['s', 1];
  return `${Math.floor(seconds / size)}${unit}`;
}

function age(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  return seconds < 60 ? 'just now' : `${span(seconds)} ago`;
}

function onTick(tick: () => void): () => void {
  const timer = setInterval(tick, 15_000);
  return () => clearInterval(timer);
}

export function Ago({ time }: { time: string }): ReactNode {
  const words = useSyncExternalStore(onTick, () => age(time));
  return (
    <Text
      component="time"
      inherit
      c="dimmed"
      ta="right"
      miw={56}
      dateTime={time}
      title={fullTime(time)}
      textWrap="nowrap"
    >
      {words}
    </Text>
  );
}

/** As a `datetime-local` field holds it. Empty if it is no time. */
export function localTime(time: Date): string {
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return Number.isNaN(local.getTime()) ? '' : local.toISOString().slice(0, 16);
}
