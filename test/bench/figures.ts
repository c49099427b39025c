import { extent, mean, median } from 'simple-statistics';

type Target = { atLeast: number } | { atMost: number };

export interface Figure {
  measure: string;
  value: number;
  unit: string;
  target?: Target;
  detail?: string;
}

const rounded = (value: number) => Number(value.toPrecision(3));

/** The median of each round's ratio of ours to theirs. */
export function ratio(
  measure: string,
  pairs: [number, number][],
  unit: string,
  target: Target,
): Figure {
  const ratios = pairs.map(([ours, theirs]) => ours / theirs);
  const side = (index: 0 | 1) => rounded(median(pairs.map((pair) => pair[index])));
  const detail = `${side(0)} against ${side(1)} ${unit}; rounds ${extent(ratios).map(rounded).join(' to ')}`;
  return { measure, value: median(ratios), unit: '×', target, detail };
}

/** For CPU time, where a median would leave out the work that comes only every few minutes. */
export const ratioOfMeans: typeof ratio = (measure, pairs, unit, target) => ({
  ...ratio(measure, pairs, unit, target),
  value: mean(pairs.map(([ours]) => ours)) / mean(pairs.map(([, theirs]) => theirs)),
});

export const of = <Field extends string>(
  field: Field,
  pairs: [Record<Field, number>, Record<Field, number>][],
) => pairs.map(([ours, theirs]): [number, number] => [ours[field], theirs[field]]);

export function describe({ measure, value, unit, target, detail }: Figure) {
  return `${measure}: ${rounded(value)} ${unit}${target ? `, ${judge(value, target)}` : ''}${detail ? ` (${detail})` : ''}`;
}

export const reaches = ({ value, target }: Pick<Figure, 'value' | 'target'>) =>
  !target || ('atLeast' in target ? value >= target.atLeast : value <= target.atMost);

function judge(value: number, target: Target) {
  const words = 'atLeast' in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
  return `${reaches({ value, target }) ? 'reaches' : 'MISSES'} ${words}`;
}
