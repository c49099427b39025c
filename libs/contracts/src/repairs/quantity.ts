import { z } from 'zod';

const SUFFIXES: Record<string, number> = {
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  '': 1,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  P: 1e15,
  Ki: 2 ** 10,
  Mi: 2 ** 20,
  Gi: 2 ** 30,
  Ti: 2 ** 40,
  Pi: 2 ** 50,
};

/** The cores or the bytes that a Kubernetes quantity such as `500m` or `1Gi` stands for. NaN if it is none. */
export function amountOf(quantity: string): number {
  const [, number, suffix = ''] =
    /^\+?((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+$)?)(\w*)$/.exec(quantity) ?? [];
  // So that `700m` and `0.7` are the same number.
  return Number((Number(number) * (SUFFIXES[suffix] ?? Number.NaN)).toPrecision(15));
}

/** As in a manifest, a plain number may stand without quotes. */
export const Quantity = z.coerce
  .string<string | number>()
  .trim()
  .max(32)
  .refine(
    (quantity) => amountOf(quantity) > 0 && Number.isFinite(amountOf(quantity)),
    'Must be a Kubernetes quantity above zero, such as 500m or 512Mi',
  );

/**
 * Rounded up to whole millicores or bytes. The server would round anything finer, and Belay must know
 * exactly which value it has set.
 */
export function storableQuantity(quantity: string, unit: 'cpu' | 'memory'): string {
  const amount = amountOf(quantity);
  if (unit === 'cpu') {
    const millicores = Math.ceil(Number((amount * 1000).toPrecision(15)));
    return millicores % 1000 === 0 ? String(millicores / 1000) : `${millicores}m`;
  }
  const bytes = Math.ceil(amount);
  const suffix =
    ['Gi', 'Mi', 'G', 'M', 'Ki', 'k'].find((each) => bytes % amountOf(`1${each}`) === 0) ?? '';
  return `${bytes / amountOf(`1${suffix}`)}${suffix}`;
}
