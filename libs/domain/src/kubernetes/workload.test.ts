import type { Actor, AppEvent, WorkloadFacts } from '#contracts';
import type { App } from '../apps/app.js';
import { evolveApp } from '../apps/evolve.js';
import { envChanged } from '../env/changes.js';
import { undoableDrift } from '../plans/drift.js';
import { changesToApply, namesIn } from '../specs/index.js';
import { actionObstacle, envObstacle } from './obstacles.js';
import { decideObservation, type ObservedWorkload } from './observations.js';

const facts: WorkloadFacts = {
  uid: 'uid',
  image: 'web:1',
  template: 'one',
  paused: false,
  onDelete: false,
  helm: false,
  owners: { env: {} },
  supplied: {},
  configured: {},
};
const value = { valueId: 'val_1', bytes: 1 };
const actor: Actor = { type: 'external' };

const after = (app: App | undefined, events: AppEvent[]) =>
  events.reduce(
    (state, event) => evolveApp(state, { ...event, actor, at: '2026-01-01T12:00:00Z' }),
    app,
  )!;

function adopted(known: Partial<WorkloadFacts> = {}, state: ObservedWorkload['state'] = 'running') {
  const timing = {
    settleSeconds: 3,
    deadlineSeconds: 300,
    provenSeconds: 60,
    watchSeconds: 0,
    unprobedSettleSeconds: 30,
  };
  const runtime = {
    kind: 'kubernetes',
    namespace: 'shop',
    workload: 'deployment/web',
    ...timing,
  } as const;
  const ids = {
    appId: 'app_1',
    organizationId: 'org_1',
    projectId: 'prj_1',
    environmentId: 'env_1',
  };
  return after(undefined, [
    { type: 'app.created', ...ids, name: 'web', runtime },
    { type: 'workload.seen', facts: { ...facts, ...known }, state },
  ]);
}

const sight = (app: App, seen: Partial<ObservedWorkload> = {}) =>
  decideObservation(app, { facts, state: 'running', variables: {}, ...seen }, 'job_x');

describe('an observation', () => {
  test('of what is recorded writes nothing, in whichever order its keys come', () => {
    const app = adopted({ supplied: { A: 'Secret a', B: 'Secret b' } });
    expect(sight(app, { facts: { ...facts, supplied: { B: 'Secret b', A: 'Secret a' } } })).toEqual(
      [],
    );
  });

  test('of a pause is no history', () => {
    expect(sight(adopted(), { facts: { ...facts, paused: true } })).toMatchObject([
      { type: 'workload.seen' },
    ]);
  });

  test('of a variable is not a change that a later job would take back', () => {
    const app = after(adopted(), sight(adopted(), { variables: { A: value } }));
    expect([app.env.variables, app.pending]).toEqual([{ A: value }, []]);
  });

  test('does not undo a change that waits for the next start', () => {
    const stopped = adopted({}, 'stopped');
    const app = after(stopped, [envChanged(stopped, 'change', { A: value })]);
    expect(sight(app, { state: 'stopped', variables: { A: null } })).toEqual([]);
  });

  test("does not take a change whose reversal a stop cut short for somebody else's", () => {
    const changed = after(adopted(), [
      envChanged(adopted(), 'change', { A: value }),
      { type: 'job.accepted', jobId: 'job_1', kind: 'env', state: 'running' },
      { type: 'job.began', jobId: 'job_1', wasDown: false },
    ]);
    const app = after(changed, [
      envChanged(changed, 'reversal', { A: null }),
      { type: 'job.ended', jobId: 'job_1', status: 'cancelled', summary: '', inEffect: false },
    ]);
    expect(sight(app, { variables: { A: value } })).toEqual([]);
    expect(namesIn(changesToApply(app))).toEqual(['A']);
  });
});

describe('obstacles', () => {
  test("a pause lets a person's stop through, and a change that only waits", () => {
    expect(actionObstacle(adopted({ paused: true }), 'stop', false)).toBeUndefined();
    expect(envObstacle(adopted({ paused: true }, 'stopped'), ['A'])).toBeUndefined();
  });

  test('pods that only a deletion replaces take no restart and no change', () => {
    const app = adopted({ onDelete: true });
    expect(actionObstacle(app, 'restart', true)?.message).toContain('OnDelete');
    expect(envObstacle(app, ['A'])?.message).toContain('OnDelete');
    expect(actionObstacle(app, 'stop', true)).toBeUndefined();
  });

  test('a workload that is gone takes nothing until it is back', () => {
    const lost = after(adopted(), decideObservation(adopted(), undefined, 'job_x'));
    expect(actionObstacle(lost, 'restart', false)?.reason).toBe('wrong-state');
    expect(actionObstacle(after(lost, sight(lost)), 'restart', false)).toBeUndefined();
  });
});

test.each(['unpaid', 'expired'] as const)('no replica count ends the state %s', (state) => {
  const app = after(adopted(), [{ type: 'billing.lapsed', state }]);
  for (const seen of ['running', 'stopped'] as const) {
    expect(decideObservation(app, { facts, state: seen, variables: {} }, 'job_1')).toEqual([]);
    const changed = { facts: { ...facts, image: 'web:2' }, state: seen, variables: {} };
    expect(after(app, decideObservation(app, changed, 'job_1')).state).toBe(state);
  }
});

test("an agent's plan to undo drift does not start an app that a person has since put on hold", () => {
  const stopped = after(adopted(), sight(adopted(), { state: 'stopped' }));
  expect(undoableDrift(stopped).changes).toEqual([
    { path: 'state', from: 'stopped', to: 'running' },
  ]);
  expect(undoableDrift({ ...stopped, held: true })).toMatchObject({
    changes: [],
    obstacle: { reason: 'held' },
  });
});
