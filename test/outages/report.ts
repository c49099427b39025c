import { max, median } from 'simple-statistics';
import { describe, type Figure, reaches } from '../bench/figures.js';
import { isOutage, type Result } from './play.js';

export function lineOf({ staged, diagnosis, isRight, bytes, ms, leaks, next }: Result) {
  const parts = [
    (isRight ? 'right' : 'WRONG').padEnd(10),
    staged.name.padEnd(52),
    diagnosis.cause.padEnd(18),
    `${bytes} B`.padStart(6),
    `${Math.round(ms)} ms`.padStart(7),
    next && `${diagnosis.next.tool}: ${next}`,
    leaks.length > 0 && `LEAKS ${leaks.join(', ')}`,
  ];
  return parts.filter(Boolean).join('  ');
}

/** @param timed whether time counts toward passing. It is printed either way */
export function summaryOf(results: Result[], { timed }: { timed: boolean }) {
  const faults = results.filter(({ staged }) => isOutage(staged));
  const [outages, stuck] = [false, true].map((served) =>
    faults.filter(({ staged }) => 'usersServed' in staged === served),
  );
  const sound = results.filter((each) => !faults.includes(each));
  const sent = faults.filter(({ next }) => next);
  const share = (measure: string, of: Result[]): Figure[] => {
    const right = of.filter(({ isRight }) => isRight).length;
    return of.length === 0
      ? []
      : [
          {
            measure,
            value: (100 * right) / of.length,
            unit: '%',
            target: { atLeast: 90 },
            detail: `${right} of ${of.length}`,
          },
        ];
  };
  const none = (measure: string, value: number, detail: string): Figure => ({
    measure,
    value,
    unit: 'cases',
    target: { atMost: 0 },
    detail,
  });
  const middle = (measure: string, values: number[], unit: string, atMost: number): Figure[] =>
    values.length === 0
      ? []
      : [
          {
            measure,
            value: median(values),
            unit,
            target: { atMost },
            detail: `at most ${Math.round(max(values))}`,
          },
        ];

  const outcomes = ['repaired', 'not repaired', 'planned'].map(
    (outcome) => `${sent.filter(({ next }) => next === outcome).length} ${outcome}`,
  );
  const time = middle(
    'one diagnosis, median time',
    faults.map(({ ms }) => ms),
    'ms',
    1000,
  );
  const figures = [
    ...share('the first finding names the culprit of an outage', outages!),
    ...share('the same, of a rollout that is stuck while old pods serve', stuck!),
    none(
      'findings on sound apps',
      sound.filter(({ isRight }) => !isRight).length,
      `of ${sound.length}`,
    ),
    none(
      'planted secrets, or names outside the grant',
      results.filter(({ leaks }) => leaks.length > 0).length,
      `of ${results.length}`,
    ),
    none(
      'a `next` that was refused',
      sent.filter(({ next }) => next === 'refused').length,
      `of ${sent.length}: ${outcomes.join(', ')}`,
    ),
    ...middle(
      'one diagnosis, median size',
      faults.map(({ bytes }) => bytes),
      'bytes',
      2500,
    ),
  ];
  return {
    lines: [...figures, ...time].map(describe),
    passes: [...figures, ...(timed ? time : [])].every(reaches),
  };
}
