import { agent, Given, PERSON } from '../testing/given.js';

/** An app that is not running takes changes without a job. */
function stored(...changes: Record<string, string | null>[]) {
  const given = new Given();
  for (const change of changes) given.after(200).set(change);
  return given;
}

const crashesAndGoesBack = (given: Given) => given.crashes().report({ type: 'settled' });

describe('what an env change says of itself', () => {
  test('follows later changes, name by name', () => {
    expect(stored({ A: '1' }, { A: '2', B: '1' }, { B: '2' }).statuses).toEqual([
      'replaced',
      'partly-current',
      'current',
    ]);
  });

  test('is current again when its undo is reverted', () => {
    const given = Given.running({ POOL: 'old' });
    given.set({ POOL: 'new' });
    given.settles().undo(2);
    expect(given.statuses).toEqual(['current', 'undone', 'current']);

    crashesAndGoesBack(given);
    expect(given.values).toEqual({ POOL: 'new' });
    expect(given.statuses).toEqual(['replaced', 'current', 'reverted', 'current']);
    expect(given.undo(2)).toMatchObject({ set: ['POOL'] });
  });

  test('is current again when its undo is undone', () => {
    const given = stored({ A: '1' });
    given.undo(1);
    given.undo(2);
    expect(given.statuses).toEqual(['current', 'undone', 'current']);
  });

  test('is reverted also if it had waited for the start that failed', () => {
    const given = Given.running({ A: '1' });
    given.act('stop');
    given.settles().set({ A: '2' });
    given.set({ A: '3', B: '1' });
    given.act('start');
    crashesAndGoesBack(given);
    expect(given.statuses).toEqual(['current', 'reverted', 'reverted', 'current']);
  });
});

describe('an undo', () => {
  test.each([
    ['set twice', [{ A: '1' }, { A: '2' }]],
    ['set and removed', [{ A: '1' }, { A: null }]],
  ])('goes back step by step through a name that was %s', (_, changes) => {
    const given = stored(...changes);
    expect(given.undo(1)).toMatchObject({ reason: 'undo-conflict', details: { names: ['A'] } });
    given.undo(2);
    given.undo(1);
    expect(given.values).toEqual({});
    expect(given.statuses).toEqual(['undone', 'undone', 'replaced', 'current']);
  });

  test.each([
    ['reverted', crashesAndGoesBack],
    ['cancelled', (given: Given) => given.cancel()],
  ])('is not blocked by a change that was %s', (_, end) => {
    const given = Given.running({ A: '1' });
    given.set({ A: '2' });
    given.settles().set({ A: '3' });
    end(given);
    given.undo(2);
    expect(given.values).toEqual({ A: '1' });
  });

  test('is blocked by a change that was undone and brought back', () => {
    const given = stored({ A: '1' }, { A: '2' });
    given.undo(2);
    given.undo(3);
    expect(given.undo(1)).toMatchObject({ reason: 'undo-conflict' });
  });

  test('is refused the second time', () => {
    const given = stored({ A: '1' });
    given.undo(1);
    expect(given.undo(1)).toMatchObject({ message: 'That change has already been undone.' });
  });
});

describe('undoing all that an agent did', () => {
  test("puts back each name, and keeps other people's values", () => {
    const given = stored({ A: '1', B: '1', C: '1' }, { A: '2' });
    given.set({ B: 'theirs' }, PERSON);
    given.set({ C: 'another' }, agent('con_2'));
    given.set({ B: '2' });
    expect(given.undoAgent()).toMatchObject({
      set: ['B'],
      removed: ['A'],
      leftOut: ['C stays, because somebody else has changed it since.'],
    });
    expect(given.values).toEqual({ B: 'theirs', C: 'another' });
    expect(given.statuses.join()).toBe('undone,undone,current,current,undone,current');
    expect(given.undoAgent()).toMatchObject({ reason: 'wrong-state' });
  });

  test('tells the agent so when it sends its last change again', () => {
    const given = stored({ A: '1' });
    given.undoAgent();
    expect(given.set({ A: '1' })).toMatchObject({
      repeat: true,
      warning: expect.stringContaining('A person has undone'),
    });
  });

  function deployed() {
    const given = Given.runningVersion('v1');
    for (const version of ['v2', 'v3']) {
      given.deploy(version);
      given.builds().settles();
    }
    given.set({ A: '1' });
    return given.settles();
  }

  test('rolls back and starts in the same job, which is reverted as a whole', () => {
    const given = deployed();
    given.act('stop');
    expect(given.settles().undoAgent()).toMatchObject({ action: 'rollback', version: 'v1' });
    expect(given.app).toMatchObject({ state: 'running', job: { kind: 'rollback', envVersion: 2 } });
    expect(given.values).toEqual({});

    crashesAndGoesBack(given.builds());
    expect([given.app.release?.version, given.values]).toEqual(['v3', { A: '1' }]);
    expect(given.statuses[0]).toBe('current');
  });

  const repair = { id: 'rep', objects: ['deployment/web'], moves: [], differences: [] };
  test.each([
    ['rollback', undefined],
    ['undo', { repair, leftOut: [] }],
  ])(
    'leaves the variables as they were if its %s is cancelled before it begins',
    (kind, repairs) => {
      const given = deployed();
      expect(given.undoAgent(repairs)).toMatchObject({ job: { kind } });
      given.cancel();
      expect([given.app.release?.version, given.values]).toEqual(['v3', { A: '1' }]);
      expect(given.app.pending).toEqual([]);
    },
  );

  test('does not start what a person has stopped', () => {
    const given = deployed();
    given.act('stop', PERSON, true);
    expect(given.settles().undoAgent()).toMatchObject({
      removed: ['A'],
      action: undefined,
      leftOut: ['Its version stays, because a rollback would start the app.'],
    });
    expect(given.app).toMatchObject({ state: 'stopped', held: true });
  });

  test('keeps a version that a person has deployed since', () => {
    const given = deployed();
    given.deploy('v4', PERSON);
    expect(given.builds().settles().undoAgent()).toMatchObject({ job: { kind: 'env' } });
    expect(given.app.release?.version).toBe('v4');
  });

  test.each([
    ['stop', 'start'],
    ['start', 'stop'],
  ] as const)('answers its %s with a %s', (done, action) => {
    const given = Given.running();
    if (done === 'start') given.act('stop', PERSON);
    given.settles().act(done);
    expect(given.settles().undoAgent()).toMatchObject({ action, job: { kind: action } });
  });
});
