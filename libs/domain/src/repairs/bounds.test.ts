import fc from 'fast-check';
import { type Actor, type Move, type Repair } from '#contracts';
import { agent, Given, PERSON } from '../testing/given.js';
import { boundsRefusal, statedBoundsRefusal } from './bounds.js';

const GI = 2 ** 30;
const replicas = (from: number, to: number, path = 'replicas'): Move => ({
  path,
  unit: 'replicas',
  from,
  to,
});
const memory = (from: number | undefined, to: number): Move => ({
  path: 'limits/memory',
  unit: 'memory',
  from,
  to,
});

const given = (bounds?: object) => new Given({ kind: 'kubernetes', bounds });

function accept(on: Given, moves: Move[], actor: Actor = agent()) {
  const repair: Repair = { id: 'rep', objects: [], moves, differences: [] };
  on.record(
    [{ type: 'job.accepted', jobId: 'job', kind: 'scale', state: 'running', repair }],
    actor,
  );
}

test.each<[object | undefined, Move, object | undefined]>([
  [undefined, replicas(3, 6), undefined],
  [undefined, replicas(3, 7), { min: 2, max: 6 }],
  [undefined, replicas(3, 1), { min: 2, max: 6 }],
  [{ maxReplicas: 20 }, replicas(3, 20), undefined],
  [{ maxReplicas: 4 }, replicas(3, 5), { min: 2, max: 4 }],
  [{ minReplicas: 3 }, replicas(3, 2), { min: 3, max: 6 }],
  [undefined, memory(GI, 2 * GI), undefined],
  [undefined, memory(GI, 2 * GI + 1), { min: '512Mi', max: '2048Mi' }],
  [undefined, memory(undefined, GI), { max: '0Mi' }],
  [{ maxMemory: '8Gi' }, memory(undefined, GI), undefined],
  [
    { maxCpu: '1' },
    { path: 'limits/cpu', unit: 'cpu', from: 0.7, to: 1.4 },
    { min: '350m', max: '1000m' },
  ],
])('with the bounds %j, %j is refused with %j', (bounds, move, room) => {
  const refusal = boundsRefusal(given(bounds).app, [move]);
  expect({ room: refusal?.details.bounds }).toMatchObject({ room });
});

test("a request that follows a limit has the room of the person's limit, and not of the agent's", () => {
  const app = given();
  const request = (from: number, to: number, follows?: string): Move => ({
    ...memory(from, to),
    path: 'requests/memory',
    follows,
  });
  accept(app, [memory(2 * GI, GI)]);
  const room = { min: '1024Mi' };
  expect(
    boundsRefusal(app.app, [request(GI, GI / 2, 'limits/memory')])?.details.bounds,
  ).toMatchObject(room);
  accept(app, [request(GI, GI, 'limits/memory')]);
  expect(boundsRefusal(app.app, [request(GI, GI / 2)])?.details.bounds).toMatchObject(room);
});

test('under an autoscaler the room is from half its minimum to twice its maximum, and moving those widens nothing', () => {
  const app = given();
  const moves = (from: number[], to: number) => [
    replicas(from[0]!, to),
    replicas(from[1]!, to, 'minReplicas'),
    replicas(from[2]!, to, 'maxReplicas'),
  ];
  expect(boundsRefusal(app.app, moves([5, 2, 5], 10))).toBeUndefined();
  accept(app, moves([5, 2, 5], 10));
  expect(boundsRefusal(app.app, moves([10, 10, 10], 11))?.details.bounds).toMatchObject({
    min: 1,
    max: 10,
  });
});

test('what a person sets, through Belay or not, is the new base', () => {
  const app = given();
  accept(app, [replicas(2, 4)]);
  expect(boundsRefusal(app.app, [replicas(4, 5)])).toBeDefined();
  expect(boundsRefusal(app.app, [replicas(5, 10)])).toBeUndefined();
  accept(app, [replicas(3, 4)], PERSON);
  expect(boundsRefusal(app.app, [replicas(4, 8)])).toBeUndefined();
});

test("no run of an agent's changes widens its room, whichever of them are reverted", () => {
  const steps = fc.array(
    fc.record({ to: fc.integer({ min: 1, max: 20 }), reverted: fc.boolean() }),
    { maxLength: 120, size: 'max' },
  );
  fc.assert(
    fc.property(steps, (all) => {
      const app = given();
      let live = 4;
      for (const { to, reverted } of all) {
        const moves = [replicas(live, to)];
        expect(boundsRefusal(app.app, moves) === undefined).toBe(to >= 2 && to <= 8);
        if (to < 2 || to > 8) continue;
        accept(app, moves);
        if (!reverted) live = to;
      }
    }),
    { seed: 15, numRuns: 30 },
  );
});

test('a restore heeds only the bounds that a person has stated', () => {
  expect(statedBoundsRefusal(given().app, [replicas(1, 9)])).toBeUndefined();
  expect(statedBoundsRefusal(given({ maxReplicas: 8 }).app, [replicas(1, 9)])?.reason).toBe(
    'out-of-bounds',
  );
});
