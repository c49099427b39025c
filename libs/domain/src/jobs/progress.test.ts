import fc from 'fast-check';
import { agent, CRASH, Given, PERSON } from '../testing/given.js';
import { Simulation, works } from '../testing/simulation.js';
import { decideProgress } from './progress.js';

test('given a healthy app, when its change crashes, then exactly what last ran is put back', () => {
  const given = Given.running({ A: 'a', B: 'b' });
  given.set({ A: 'bad', B: null, C: 'new' });
  expect(given.crashes().events).toMatchObject([
    { type: 'job.turned-back' },
    { type: 'env.changed', kind: 'reversal' },
  ]);
  expect(given.values).toEqual({ A: 'a', B: 'b' });
  expect(given.settles().app.job).toMatchObject({ status: 'reverted', cause: CRASH });
});

test('when going back crashes too, then the job fails and says so', () => {
  const given = Given.running();
  given.set({ A: 'bad' });
  expect(given.crashes().crashes().app.job).toMatchObject({
    status: 'failed',
    summary: expect.stringContaining('failed too'),
  });
});

test('a restart or a first deploy that crashes fails, with nothing to put back', () => {
  const restarted = Given.running({ A: 'a' });
  restarted.act('restart');
  const deployed = new Given();
  deployed.set({ A: 'a' });
  deployed.act('deploy', PERSON);
  for (const given of [restarted, deployed]) {
    expect(given.crashes().app).toMatchObject({ state: 'running', job: { status: 'failed' } });
    expect(given.values).toEqual({ A: 'a' });
  }
});

test('given an app that was down when it was stopped, then a start keeps its change', () => {
  const given = Given.running();
  given.act('stop');
  given.begins(true).settles().set({ A: 'half a repair' });
  given.act('start');
  expect(given.crashes().app.job?.status).toBe('failed');
  expect(given.values).toEqual({ A: 'half a repair' });
});

test('given a stop that cut a crashing change short, then the next start still goes back', () => {
  const given = Given.running({ A: 'good' });
  given.set({ A: 'bad' });
  given.begins().act('stop', PERSON);
  given.begins(true).settles().act('start');
  expect(given.crashes().values).toEqual({ A: 'good' });
});

test('a report on a revision that the job has left changes nothing', () => {
  const given = Given.running();
  given.set({ A: 'bad' });
  const { app } = given.crashes();
  expect(decideProgress(app, app.job!.id, { type: 'settled' })).toEqual([]);
});

test('whatever happens, a reverted job leaves the values that last ran, and each job ends once', () => {
  const values = fc.dictionary(
    fc.constantFrom('A', 'B', 'C'),
    fc.option(fc.constantFrom('1', '2', '3')),
    { minKeys: 1 },
  );
  const actor = fc.constantFrom(agent(), agent('other'), PERSON);
  const step = fc.oneof(
    fc.tuple(values, actor).map(
      ([set, by]) =>
        (given: Given) =>
          given.set(set, by),
    ),
    fc.tuple(fc.constantFrom('restart', 'stop', 'start'), actor).map(
      ([action, by]) =>
        (given: Given) =>
          given.act(action, by),
    ),
    fc.constantFrom<(given: Given) => unknown>(
      (given) => given.settles(),
      (given) => given.crashes(),
      (given) => given.begins(),
      (given) => given.cancel(),
      (given) => given.after(70).record([], PERSON),
    ),
  );
  let reversals = 0;
  fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
      const given = Given.running({ A: '1' });
      let lastRan = given.values;
      const ended: string[] = [];
      const afterReversal: unknown[][] = [];
      for (const take of steps) {
        take(given);
        for (const event of given.events.filter((each) => each.type === 'job.ended')) {
          ended.push(event.jobId);
          if (event.status === 'reverted') afterReversal.push([given.values, lastRan]);
          if (event.inEffect) lastRan = given.values;
        }
      }
      for (const [now, ran] of afterReversal) expect(now).toEqual(ran);
      expect(new Set(ended).size).toBe(ended.length);
      reversals += afterReversal.length;
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(reversals).toBeGreaterThan(20);
});

describe("a person's rollback that takes over from a bad job", () => {
  const duringBadJob = (begin: (given: Given) => void) => {
    const simulation = new Simulation();
    simulation.given.deploy('v2', PERSON);
    simulation.finish();
    begin(simulation.given);
    while (works(simulation.running)) simulation.work();
    return simulation;
  };
  const badVariable = (given: Given) => given.set({ MODE: 'bad' });
  const badDeploy = (given: Given) => given.deploy('bad');

  test.each([
    ['meets the bad variable', badVariable, 'v1'],
    ['brings a version that no longer starts', badDeploy, 'bad too'],
    ['cannot be built', badDeploy, 'unbuildable'],
  ])('and %s puts back what ran before both', (_, begin, version) => {
    const simulation = duringBadJob(begin);
    simulation.given.rollBack(version);
    expect(simulation.finish()).toMatchObject({ job: { status: 'reverted' }, lastRanDown: false });
    expect(simulation.running).toEqual({ version: 'v2', command: 'x', values: {} });
  });

  test('and is cancelled at once does not leave the bad job running', () => {
    const simulation = duringBadJob(badVariable);
    simulation.given.rollBack('v1');
    simulation.given.cancel();
    expect(simulation.finish().job?.status).toBe('cancelled');
    expect(simulation.running).toEqual({ version: 'v2', command: 'x', values: {} });
  });
});

test('given a first deploy that a stop cut short, then a start that crashes keeps its env vars', () => {
  const given = new Given();
  given.set({ A: 'a' });
  given.act('deploy', PERSON);
  given.begins().act('stop', PERSON);
  given.settles().act('start');
  expect(given.crashes().app.job?.status).toBe('failed');
  expect(given.values).toEqual({ A: 'a' });
});

test('given a first deploy that a stop cut short, when that is cancelled, then it is not deployed', () => {
  const given = new Given({ repository: '/git' });
  given.set({ A: 'a' });
  given.deploy('v1', PERSON);
  given.builds().begins().act('stop', PERSON);
  given.cancel();
  expect(given.settles().app).toMatchObject({ state: 'not_deployed', release: null });
  expect(given.values).toEqual({ A: 'a' });
});
