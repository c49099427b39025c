import { type Condition, firstProof, judgeProof, proofAfterChange } from './proof.js';

const WORKS: Condition = {
  ready: true,
  faulty: false,
  unreachable: false,
  failingChecks: [],
  excused: false,
};
const failing = (since: number, confirmed = true) => ({
  failingChecks: [{ since: since * 1000, confirmed }],
});

/** Whether the spec is good after each of these moments. It came with a change at second 0. */
function goodAfter(...moments: [seconds: number, condition?: Partial<Condition>][]) {
  let proof = proofAfterChange(undefined, 0, false);
  return moments.map(([seconds, condition]) => {
    ({ proof } = judgeProof(proof, { ...WORKS, ...condition }, 60, seconds * 1000));
    return proof.good;
  });
}

test('a spec is good once the app has been healthy under it for provenSeconds', () => {
  expect(goodAfter([0, { ready: false }], [10], [69], [70])).toEqual([false, false, false, true]);
  expect(judgeProof(proofAfterChange(undefined, 0, false), WORKS, 60, 10_000).dueAt).toBe(70_000);
});

test('a fault starts that time again, but takes nothing back', () => {
  expect(
    goodAfter([0], [50, { faulty: true }], [55], [100], [115], [120, { faulty: true }]),
  ).toEqual([false, false, false, false, true, true]);
});

test('ready pods that nothing reaches prove it only after a day', () => {
  const unreachable = { unreachable: true };
  expect(goodAfter([0, unreachable], [3600, unreachable], [86_400, unreachable])).toEqual([
    false,
    false,
    true,
  ]);
});

test.each([
  ['began to fail under it', failing(5, false), false],
  ['was failing before it', failing(-5), true],
])('with a check that %s', (_case, checks, good) => {
  expect(goodAfter([10, checks], [100, checks]).at(-1)).toBe(good);
});

test.each([
  ['ten minutes later', failing(600), false],
  ['once, with no incident', failing(600, false), true],
  ['two hours later', failing(7200), true],
  ['while a dependency is down', { ...failing(600), excused: true }, true],
])('a check that fails %s takes it back or not', (_case, condition, good) => {
  expect(goodAfter([0], [60], [8000, condition])).toEqual([false, true, good]);
});

test('an app starts with a good spec only if it works when Belay first sees it', () => {
  const conditions = [{}, { ready: false }, { unreachable: true }, failing(0)];
  expect(conditions.map((each) => firstProof({ ...WORKS, ...each }, 0).good)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test.each([
  [false, 15_000],
  [true, undefined],
])(
  'with a failing check whose incident is open: %s, it is judged again at %s',
  (confirmed, dueAt) => {
    const condition = { ...WORKS, failingChecks: [{ since: 1, confirmed }] };
    expect(judgeProof(proofAfterChange(undefined, 0, false), condition, 60, 10_000).dueAt).toBe(
      dueAt,
    );
  },
);
