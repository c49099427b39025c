import fc from 'fast-check';
import type { Change, Spec } from '#contracts';
import { assign, compose, diff, differs, invert, valuesOf } from './diff.js';

const variable = fc.record({ valueId: fc.constantFrom('a', 'b'), bytes: fc.constant(1) });
const spec: fc.Arbitrary<Spec> = fc.record(
  {
    state: fc.constantFrom('running', 'stopped'),
    release: fc.record({
      version: fc.constantFrom('1', '2'),
      artifact: fc.constantFrom('x', null),
    }),
    process: fc.record({
      kind: fc.constant('process'),
      command: fc.array(fc.constantFrom('x', 'y'), { maxLength: 2 }),
    }),
    'env/A': variable,
    'env/B': variable,
    'env/__proto__': variable,
    'workload/template': fc.constantFrom('one', 'two'),
  },
  { requiredKeys: [] },
);

const applied = (to: Spec, changes: Change[]) => ({ ...to, ...valuesOf(changes) });
const stored = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));
const forAll = (holds: (...specs: [Spec, Spec, Spec]) => void) =>
  fc.assert(fc.property(spec, spec, spec, holds), { seed: 13, numRuns: 300 });

test('a diff leads from one spec to the other, also once it has been stored', () =>
  forAll((one, other) => expect(applied(one, stored(diff(one, other)))).toEqual(other)));

test('changes, and then their inverse, change nothing', () =>
  forAll((before, values) => {
    for (const changes of [diff(before, values), assign(before, values)]) {
      expect(applied(applied(before, changes), invert(changes))).toEqual(before);
      expect(compose(changes, invert(changes)).filter(differs)).toEqual([]);
    }
  }));

test('two diffs in a row are the diff from the first spec to the last', () =>
  forAll((first, second, third) => {
    const both = compose(diff(first, second), diff(second, third)).filter(differs);
    expect(both.toSorted((a, b) => (a.path < b.path ? -1 : 1))).toEqual(diff(first, third));
  }));

test('values are compared by content, in whichever order their keys come', () => {
  const release = { version: '1', artifact: 'web:1' };
  expect(
    diff({ release }, { release: { build: undefined, artifact: 'web:1', version: '1' } }),
  ).toEqual([]);
  expect(diff({ release, state: 'stopped' }, { state: 'running' })).toEqual([
    { path: 'release', from: release },
    { path: 'state', from: 'stopped', to: 'running' },
  ]);
});

test('an assignment names a path that has its value already, but none that stays unset', () => {
  expect(assign({ state: 'running' }, { state: 'running', release: undefined })).toEqual([
    { path: 'state', from: 'running', to: 'running' },
  ]);
});
