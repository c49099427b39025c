import {
  type AppEvent,
  type Change,
  type JobAccepted,
  type PlanStep,
  Refusal,
  type Repair,
  type RepairNotice,
} from '#contracts';
import { type App, openJob } from '../apps/app.js';
import { evolveApp } from '../apps/evolve.js';
import type { Asked } from '../decision.js';
import { decideEnvChange } from '../env/decide.js';
import type { SealedAssignment } from '../env/rules.js';
import { decideAction } from '../jobs/act.js';
import type { ChangeRequest } from '../jobs/request.js';
import { sentences } from '../words.js';
import { assign, diff } from '../specs/diff.js';
import { specOf } from '../specs/spec.js';
import { decideUndoDrift } from './drift.js';
import { summarize } from './summary.js';

/** A step with all that the rules need to know of it. */
export interface FullStep extends Omit<PlanStep, 'changes' | 'repair'> {
  repair?: Repair | Refusal;
  /** What its repair would change. */
  notice?: Partial<RepairNotice>;
  /** What the runtime has warned of. */
  warning?: string;
  pause?: ChangeRequest['pause'];
  set: SealedAssignment[];
  undoesDrift: boolean;
  toJob?: string;
  /** If its app is a preview. */
  parent?: App;
}

/** By the rules for agents, since the actor is one: when it is proposed, and again when it is taken. */
export function decideStep(app: App, step: FullStep, request: ChangeRequest): AppEvent[] | Refusal {
  const decision = decide(app, step, request);
  return decision instanceof Refusal ? decision : decision.events;
}

function decide(
  app: App,
  step: FullStep,
  asked: ChangeRequest,
): { events: AppEvent[]; outcome?: { warning?: string } } | Refusal {
  if (step.undoesDrift && !step.repair) {
    const events = decideUndoDrift(app, asked);
    return events instanceof Refusal ? events : { events };
  }
  const { action, set, remove = [], note: _inTheRequest, parent, pause, ...input } = step;
  const request = { ...asked, parent, pause };
  return action === 'env'
    ? decideEnvChange(app, { ...request, set, remove })
    : decideAction(app, { ...input, ...request, action });
}

/** Tries each step on the apps as the steps before it would leave them, if all went well. A refusal is the last. */
export function* rehearse(
  apps: App[],
  steps: FullStep[],
  asked: Asked,
): Generator<PlanStep | Refusal> {
  const staged = new Map(apps.map((app) => [app.id, app]));
  for (const [index, step] of steps.entries()) {
    const before = staged.get(step.app.id);
    if (!before) throw new Error(`${step.app.id} is not among the plan's apps`);
    const request = { ...asked, jobId: `step-${index}`, protected: false };
    const decision = decide({ ...before, recentCalls: [] }, step, request);
    if (decision instanceof Refusal) {
      yield inStep(index, decision);
      return;
    }

    const { events, outcome } = decision;
    const after = succeeded(before, events, asked);
    staged.set(after.id, after);
    const {
      set: _sealed,
      undoesDrift: _,
      toJob: _settled,
      parent: _parent,
      pause: _pause,
      notice,
      warning,
      ...stored
    } = step;
    const changes = {
      ...summarize(changesBy(events, before, after)),
      ...notice,
      instance: step.instance,
      warning: sentences(outcome?.warning, warning) || undefined,
    };
    yield { ...stored, repair: accepted(events)?.repair, changes };
  }
}

export const inStep = (index: number, { reason, message, details }: Refusal): Refusal =>
  new Refusal(reason, `Step ${index + 1}: ${message}`, details);

function succeeded(before: App, events: AppEvent[], asked: Asked): App {
  const app = events.reduce((state, event) => evolveApp(state, { ...event, ...asked }), before);
  const job = openJob(app);
  return job ? { ...app, release: job.release, job: { ...job, status: 'succeeded' } } : app;
}

const accepted = (events: AppEvent[]): JobAccepted | undefined =>
  events.find((event) => event.type === 'job.accepted');

/** A step that brings a version shows it, also if the app has that version already. */
function changesBy(events: AppEvent[], before: App, after: App): Change[] {
  const job = accepted(events);
  const release = job?.release ?? job?.repair?.release;
  const changes = diff(specOf(before), specOf(after)).filter(({ path }) => path !== 'release');
  return release ? [...changes, ...assign(specOf(before), { release })] : changes;
}
