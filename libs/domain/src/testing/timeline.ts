import type { PastChange } from '../diagnosis/index.js';
import type { RawDifference } from '../timeline/index.js';

export const NOW = Date.parse('2026-01-01T12:00:00Z');
export const MINUTE = 60_000;

/** Of `deployment/web`, unless the place begins with another object and a space. */
export function difference(place: string, from: unknown = 'a', to: unknown = 'b'): RawDifference {
  const [path = '', object = 'deployment/web'] = place.split(' ').reverse();
  const leaf = (value: unknown) => ({
    segments: path.split('/'),
    value,
    visibility: 'name' as const,
  });
  return { object, path, from: leaf(from), to: leaf(to) };
}

export const change = (
  id: string,
  minutesAgo: number,
  differences: (RawDifference | string)[],
  more: Partial<PastChange> = {},
): PastChange => ({
  id,
  appId: 'app_1',
  at: NOW - minutesAgo * MINUTE,
  byJob: false,
  healthAfter: 'healthy',
  good: false,
  differences: differences.map((each) => (typeof each === 'string' ? difference(each) : each)),
  ...more,
});
