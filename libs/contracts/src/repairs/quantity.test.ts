import { RuntimeConfig } from '../apps/runtime.js';
import { amountOf, Quantity, storableQuantity } from './quantity.js';

test.each([
  ['500m', 0.5],
  ['.5', 0.5],
  ['700m', 0.7],
  ['2', 2],
  ['1.5Gi', 1536 * 2 ** 20],
  ['129M', 129e6],
  ['129e6', 129e6],
  ['12345n', 0.000_012_345],
])('%s is %d', (quantity, amount) => {
  expect(amountOf(quantity)).toBe(amount);
});

test.each([
  '',
  '0',
  '-1',
  '1GB',
  '1 Gi',
  '1gi',
  'Mi',
  '1e3Mi',
  '1e999',
  '0x10',
  '1constructor',
  {},
])('%j is refused', (given) => {
  expect(Quantity.safeParse(given).error?.issues[0]?.message).toContain('such as 500m');
});

test.each([
  ['1.9999', 'cpu', '2'],
  ['2.0000000000000001', 'cpu', '2'],
  ['0.7', 'cpu', '700m'],
  ['1n', 'cpu', '1m'],
  ['0.25Gi', 'memory', '256Mi'],
  ['500M', 'memory', '500M'],
  ['0.1Gi', 'memory', '107374183'],
] as const)('%s of %s is written as %s', (quantity, unit, written) => {
  expect(storableQuantity(quantity, unit)).toBe(written);
});

test.each([
  [{}, 30],
  [{ settleSeconds: 3 }, 3],
  [{ settleSeconds: 1, unprobedSettleSeconds: 9 }, 9],
])(
  'with %j, a container with no probe settles for %d seconds, also when parsed again',
  (given, seconds) => {
    const once = RuntimeConfig.parse({
      kind: 'kubernetes',
      namespace: 'shop',
      workload: 'deployment/web',
      ...given,
    });
    expect(RuntimeConfig.parse(once)).toMatchObject({ unprobedSettleSeconds: seconds });
  },
);
