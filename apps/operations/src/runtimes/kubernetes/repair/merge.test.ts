import fc from 'fast-check';
import { merge } from './merge.js';

const env = (...entries: string[]) => ({
  env: entries.map((entry) => ({ name: entry.split('=')[0], value: entry.split('=')[1] })),
});

test.each<[string, object, object, object, object]>([
  ['keeps what others added', { a: 1 }, { a: 2 }, { a: 1, b: 1 }, { a: 2, b: 1 }],
  [
    'removes only its own',
    { limits: { cpu: '1' } },
    {},
    { limits: { cpu: '1', memory: '1Gi' } },
    { limits: { memory: '1Gi' } },
  ],
  [
    'puts an item back in its place',
    env('A=1', 'C=3'),
    env('A=1', 'B=2', 'C=3'),
    env('A=1', 'C=3', 'D=4'),
    env('A=1', 'B=2', 'C=3', 'D=4'),
  ],
  [
    'takes a shadowing variable away',
    env('A=1', 'A=2'),
    env('A=1'),
    env('A=1', 'A=2', 'B=1'),
    env('A=1', 'B=1'),
  ],
  [
    'leaves the order of a list that it has a part of',
    env('B=2'),
    env('B=9'),
    env('A=1', 'B=2', 'C=3'),
    env('A=1', 'B=9', 'C=3'),
  ],
  [
    'knows a quantity in another form',
    { resources: { cpu: '0.5' } },
    { resources: { cpu: '1' } },
    { resources: { cpu: '500m' } },
    { resources: { cpu: '1' } },
  ],
])('a merge %s', (_case, from, to, live, value) => {
  expect(merge({ from, to, live })).toEqual({ value, conflicts: [] });
});

test.each<[string, object, object, object, string]>([
  ['a value', { a: { b: 1 } }, { a: { b: 2 } }, { a: { b: 3 } }, 'a/b'],
  ['a list without names', { args: ['a'] }, { args: ['b'] }, { args: ['a', 'c'] }, 'args'],
  ["a variable's source", env('A=1'), env('A=2'), { env: [{ name: 'A', valueFrom: {} }] }, 'env/A'],
  [
    'a container that was to go',
    { list: [{ name: 'x', image: '1' }] },
    {},
    { list: [{ name: 'x', image: '2' }] },
    'list/x',
  ],
])('%s that somebody else has changed is a conflict', (_case, from, to, live, path) => {
  expect(merge({ from, to, live })).toEqual({ value: live, conflicts: [path] });
  expect(merge({ from, to, live }, 'to').value).toEqual(to);
});

test('a merge can be made twice, and taken back, and neither touches what others have added', () => {
  const variables = fc.dictionary(fc.constantFrom('A', 'B', 'C', 'D'), fc.constantFrom('1', '2'));
  const manifest = (values: object) => env(...Object.entries(values).map((pair) => pair.join('=')));
  const valuesIn = ({ env: entries = [] }: Partial<ReturnType<typeof env>>) =>
    Object.fromEntries(entries.map(({ name, value }) => [name, value]));
  fc.assert(
    fc.property(variables, variables, (before, after) => {
      const [from, to, live] = [
        manifest(before),
        manifest(after),
        manifest({ ...before, OTHERS: 'x' }),
      ];
      const { value, conflicts } = merge({ from, to, live });
      expect([valuesIn(value), conflicts]).toEqual([{ ...after, OTHERS: 'x' }, []]);
      expect(valuesIn(merge({ from, to, live: value }).value)).toEqual(valuesIn(value));
      expect(valuesIn(merge({ from: to, to: from, live: value }).value)).toEqual(valuesIn(live));
    }),
    { seed: 15 },
  );
});
