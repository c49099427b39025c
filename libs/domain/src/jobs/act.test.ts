import type { Action, AppStatus } from '#contracts';
import { agent, Given, PERSON } from '../testing/given.js';

const inState = (state: AppStatus, held = false) => {
  const given = Given.running();
  given.app = { ...given.app, state, held };
  return given;
};

test.each<[AppStatus, Action, string]>([
  ['running', 'start', 'already-running'],
  ['stopped', 'stop', 'already-stopped'],
  ['stopped', 'restart', 'stopped'],
  ['not_deployed', 'restart', 'not-deployed'],
  ['not_deployed', 'stop', 'not-deployed'],
  ['not_deployed', 'start', 'not-deployed'],
  ['expired', 'start', 'expired'],
  ['unpaid', 'start', 'unpaid'],
  ['deleting', 'stop', 'deleting'],
])(
  'given a %s app, when an agent asks to %s, then it is refused as %s',
  (state, action, reason) => {
    const given = inState(state);
    expect(given.act(action)).toMatchObject({ reason, retry: 'never' });
    expect(given.events).toEqual([]);
  },
);

test('a hold is for people to set and to end', () => {
  const given = Given.running();
  given.act('stop', agent(), true);
  expect(given.settles().app.held).toBe(false);
  given.act('stop', PERSON, true);
  expect(given.settles().act('start')).toMatchObject({ reason: 'held' });
  given.act('start', PERSON);
  expect(given.app).toMatchObject({ state: 'running', held: false });
});

test.each<[string, (given: Given) => unknown]>([
  ['is cancelled', (given) => given.builds().begins().cancel()],
  ['fails to build', (given) => given.crashes()],
  ['is replaced by a plain stop', (given) => given.builds().begins().act('stop', PERSON)],
  [
    'is replaced by a stop that is cancelled',
    (given) => [given.act('stop', PERSON), given.cancel()],
  ],
  [
    'is replaced by a rollback that fails to build',
    (given) => [given.rollBack('v0'), given.crashes()],
  ],
])("given a held app, when a person's deploy %s, then it is still held", (_, interrupt) => {
  const given = Given.runningVersion('v1');
  given.act('stop', PERSON, true);
  given.settles().deploy('v2', PERSON);
  interrupt(given);
  expect(given.settles().act('start')).toMatchObject({ reason: 'held' });
});

test("given an open job, then all is busy but a person's stop, which cancels it", () => {
  const given = Given.running();
  given.act('restart');
  expect(given.act('stop', agent('other'))).toMatchObject({ reason: 'busy', retry: 'later' });
  expect(given.act('restart', PERSON)).toMatchObject({ reason: 'busy' });
  given.act('stop', PERSON);
  expect(given.events).toMatchObject([
    { type: 'job.ended', status: 'cancelled' },
    { type: 'job.accepted', kind: 'stop' },
  ]);
});

test('an agent cancels only its own job', () => {
  const given = Given.running();
  given.act('stop');
  expect(given.cancel(agent('other'))).toMatchObject({ reason: 'permission' });
  given.cancel(agent());
  expect(given.app).toMatchObject({ state: 'running', job: { status: 'cancelled' } });
});

describe('repeats', () => {
  test('stop, start, stop: the second stop is a repeat, for two minutes', () => {
    const given = Given.running();
    given.act('stop');
    given.settles().act('start');
    expect(given.settles().after(119).act('stop')).toEqual({
      repeat: true,
      acceptedAgainInSeconds: 1,
      state: 'running',
      job: { id: 'job_2', kind: 'stop', status: 'succeeded' },
    });
    expect(given.after(1).act('stop')).toMatchObject({ repeat: false });
  });

  test("another connection's call, and a person's, are none", () => {
    const given = Given.running();
    for (const actor of [agent(), agent('other'), PERSON, PERSON]) {
      expect(given.settles().act('restart', actor)).toMatchObject({ repeat: false });
    }
  });

  test('A, B, A writes all three', () => {
    const given = new Given();
    expect(['a', 'a', 'b', 'a'].map((X) => given.set({ X }))).toMatchObject([
      { envVersion: 1 },
      { envVersion: 1, repeat: true },
      { envVersion: 2 },
      { envVersion: 3, repeat: false },
    ]);
  });

  test("a person's undo of an env call leaves it a repeat, and says so", () => {
    const given = Given.running();
    given.set({ X: 'x' });
    given.settles().undo();
    expect(given.settles().set({ X: 'x' })).toMatchObject({
      repeat: true,
      warning: expect.stringContaining('undone'),
    });
    expect(given.values).toEqual({});
  });

  test("so does a person's cancel, but not their undo of another change", () => {
    const given = Given.running({ Y: 'y' });
    given.set({ X: 'x' });
    given.begins().cancel();
    expect(given.settles().set({ X: 'x' })).toMatchObject({ repeat: true });
    given.undo(1);
    expect(given.settles().set({ X: 'x' })).toMatchObject({ repeat: false });
  });

  test("Belay's own reversal leaves an env call a repeat; a person's change does not", () => {
    const given = Given.running();
    given.set({ X: 'bad' });
    expect(given.crashes().settles().set({ X: 'bad' })).toMatchObject({
      repeat: true,
      job: { status: 'reverted' },
    });
    given.set({ Y: 'y' }, PERSON);
    expect(given.settles().set({ X: 'bad' })).toMatchObject({ repeat: false });
  });
});
