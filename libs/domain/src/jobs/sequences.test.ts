import fc from 'fast-check';
import { type Actor, Refusal } from '#contracts';
import { openJob } from '../apps/app.js';
import { decideUpdate } from '../apps/decide.js';
import { isOnHold } from '../apps/hold.js';
import { agent, CRASH, PERSON } from '../testing/given.js';
import { setupOf, Simulation, works } from '../testing/simulation.js';

type Step =
  | { do: 'work' | 'finish' | 'abandon' | 'undo' | 'hold' | 'wait' }
  | { do: 'restart' | 'stop' | 'start' | 'cancel'; by: Actor }
  | { do: 'deploy' | 'rollback'; version: string; by: Actor }
  | { do: 'set'; values: Record<string, string | null>; by: Actor }
  | { do: 'configure'; command: string };

const by = fc.constantFrom(agent(), agent('other'), PERSON, PERSON);
const version = fc.constantFrom('v1', 'v2', 'bad', 'unbuildable');
const values = fc.dictionary(fc.constantFrom('A', 'B'), fc.constantFrom('1', '2', 'bad', null), {
  minKeys: 1,
});
const steps = fc.array<Step>(
  fc.oneof(
    { weight: 8, arbitrary: fc.record({ do: fc.constant('work') }) },
    {
      weight: 3,
      arbitrary: fc.record({
        do: fc.constantFrom('finish', 'finish', 'undo', 'hold', 'wait', 'abandon'),
      }),
    },
    {
      weight: 4,
      arbitrary: fc.record({ do: fc.constantFrom('restart', 'stop', 'start', 'cancel'), by }),
    },
    { weight: 3, arbitrary: fc.record({ do: fc.constantFrom('deploy', 'rollback'), version, by }) },
    { weight: 2, arbitrary: fc.record({ do: fc.constant('set'), values, by }) },
    {
      weight: 1,
      arbitrary: fc.record({ do: fc.constant('configure'), command: fc.constantFrom('x', 'bad') }),
    },
  ),
  { maxLength: 60, size: 'max' },
);

function take(simulation: Simulation, step: Step): unknown {
  const { given } = simulation;
  switch (step.do) {
    case 'work':
      return simulation.work();
    case 'finish':
      return simulation.finish();
    case 'abandon':
      return given.report({ type: 'abandoned', cause: CRASH });
    case 'wait':
      return given.after(130);
    case 'undo':
      return given.undo();
    case 'hold':
      return given.act('stop', PERSON, true);
    case 'cancel':
      return given.cancel(step.by);
    case 'deploy':
      return given.deploy(step.version, step.by);
    case 'rollback':
      return given.rollBack(step.version, step.by);
    case 'set':
      return given.set(step.values, step.by);
    case 'configure': {
      const runtime = { ...given.app.runtime, command: [step.command] };
      const events = decideUpdate(given.app, { runtime });
      return given.record(events instanceof Refusal ? [] : events, PERSON);
    }
    case 'restart':
    case 'stop':
    case 'start':
      return given.act(step.do, step.by);
  }
}

/** Takes each step, and calls `check` after it. Answers how often `check` had something to check. */
function forAllSequences(checker: (simulation: Simulation) => (step: Step) => boolean) {
  let checked = 0;
  const property = fc.property(steps, (sequence) => {
    const simulation = new Simulation();
    const check = checker(simulation);
    for (const step of sequence) {
      simulation.given.events = [];
      take(simulation, step);
      if (check(step)) checked++;
    }
  });
  fc.assert(property, { seed: 12, numRuns: 600 });
  return checked;
}

const hasJustEnded = ({ given }: Simulation) =>
  given.events.at(-1)?.type === 'job.ended' && !openJob(given.app);

/** Belay said that it gave up, and that a person must check what is running. */
const wasAbandoned = (step: Step) => step.do === 'abandon';

describe('whatever interrupts what', () => {
  test('a job that ends leaves the app as its record says, and working', () => {
    const checked = forAllSequences((simulation) => (step) => {
      if (!hasJustEnded(simulation) || wasAbandoned(step)) return false;
      const { state, job } = simulation.given.app;
      const expected = state === 'running' ? true : undefined;
      expect([job?.summary, simulation.running && works(simulation.running)]).toEqual([
        job?.summary,
        expected,
      ]);
      return true;
    });
    expect(checked).toBeGreaterThan(500);
  });

  test('a job that is reverted puts back exactly what last ran well', () => {
    const checked = forAllSequences((simulation) => {
      let ranWell = simulation.running;
      return () => {
        if (!hasJustEnded(simulation)) return false;
        const { app } = simulation.given;
        if (app.job?.status === 'succeeded') ranWell = simulation.running ?? ranWell;
        if (app.job?.status !== 'reverted') return false;
        expect([simulation.running, setupOf(app)]).toEqual([ranWell, ranWell]);
        return true;
      };
    });
    expect(checked).toBeGreaterThan(50);
  });

  test('a hold stays until a person has really started the app', () => {
    const checked = forAllSequences((simulation) => {
      /** The job that placed it. */
      let hold: string | undefined;
      return (step) => {
        const { app, events } = simulation.given;
        if (step.do === 'hold' && events.length > 0) hold = app.job?.id;
        if (hasJustEnded(simulation) && !wasAbandoned(step)) {
          const { id, kind, actor, endsAs, unbuilt } = app.job!;
          const started =
            kind !== 'stop' && !unbuilt && endsAs !== 'cancelled' && actor.type === 'member';
          const tookItBack = id === hold && app.state === 'running';
          if (started || tookItBack) hold = undefined;
        }
        expect(isOnHold(app)).toBe(hold !== undefined);
        expect(app.held).toBe(hold !== undefined && app.state === 'stopped');
        return app.held;
      };
    });
    expect(checked).toBeGreaterThan(500);
  });

  test('no agent starts a held app', () => {
    const checked = forAllSequences((simulation) => {
      let wasHeld = false;
      return (step) => {
        const tried = wasHeld && 'by' in step && step.by.type === 'agent';
        wasHeld = isOnHold(simulation.given.app);
        const starts = simulation.given.events.some(({ type }) => type === 'job.accepted');
        expect(tried && starts).toBe(false);
        return tried;
      };
    });
    expect(checked).toBeGreaterThan(500);
  });
});
