import { Injectable } from '@nestjs/common';
import {
  advancePlan,
  applyPlan,
  dismissPlan,
  type InputOf,
  notFound,
  type PlanEnded,
  type PlanStep,
  Refusal,
  remindOfPlan,
  revealPlan,
} from '#contracts';
import {
  type ChangeCounts,
  decideApproval,
  decideDismissal,
  decideStep,
  failedAt,
  isOpen,
  nextStepOf,
} from '#domain';
import { APPS, Apps, Jobs, newId, PLANS } from '#store';
import { prepareValues } from '../env/assignments.js';
import { EnvValues } from '../env/env-values.js';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { PlanEndings, type PlanStream } from './plan-endings.js';
import { Proposals } from './proposals.js';

type ById = InputOf<typeof applyPlan>;
type Done = Answer<typeof applyPlan>;

/** A step's job and the plan's record of it commit together, so a crash loses and repeats none. */
@Injectable()
export class PlanCommands {
  constructor(
    private readonly apps: Apps,
    private readonly jobs: Jobs,
    private readonly proposals: Proposals,
    private readonly endings: PlanEndings,
    private readonly values: EnvValues,
  ) {}

  @Command(applyPlan)
  async apply({ id }: ById, execution: Execution): Done {
    const stream = await execution.lock(PLANS, id);
    if (!stream) return notFound('plan');
    const counts: ChangeCounts = {};
    for (const appId of Object.keys(stream.state.basis).sort()) {
      counts[appId] = (await execution.lock(APPS, appId))?.state.changeCount;
    }
    execution.target = id;

    const events = decideApproval(stream.state, counts);
    if (events instanceof Refusal) return events;
    execution.append(stream, events);
    await this.goOn(stream, execution);
    execution.target = id;
    return { id };
  }

  @Command(dismissPlan)
  async dismiss({ id }: ById, execution: Execution): Done {
    const stream = await execution.lock(PLANS, id);
    if (!stream) return notFound('plan');
    const events = decideDismissal(stream.state);
    if (events instanceof Refusal) return events;
    this.endings.end(execution, stream, events);
    return { id };
  }

  /** A command, though it changes nothing, so that no value is shown without its audit row. */
  @Command(revealPlan)
  async reveal({ id }: ById, execution: Execution): Answer<typeof revealPlan> {
    const stream = await execution.lock(PLANS, id);
    return stream ? { values: await this.proposals.open(stream.state) } : notFound('plan');
  }

  @Command(advancePlan)
  async advance({ id }: ById, execution: Execution): Done {
    const stream = await execution.lock(PLANS, id);
    if (stream?.state.status === 'applying') await this.goOn(stream, execution);
    return { id };
  }

  @Command(remindOfPlan)
  async remind({ id }: ById, execution: Execution): Done {
    const stream = await execution.lock(PLANS, id);
    if (stream?.state.status === 'open' && !stream.state.reminded)
      execution.append(stream, [{ type: 'plan.reminded' }]);
    return { id };
  }

  private async goOn(stream: PlanStream, execution: Execution): Promise<void> {
    const end = (ended: PlanEnded): void => this.endings.end(execution, stream, [ended]);
    const { jobIds } = stream.state;
    const last = jobIds.at(-1);
    if (last) {
      const job = await this.jobs.find(execution.scope, last);
      if (job instanceof Refusal) throw new Error(`${last} of ${stream.state.id} is missing`);
      if (isOpen(job)) return;
      if (job.status !== 'succeeded') return end(failedAt(jobIds.length, job.summary));
    }

    const step = nextStepOf(stream.state);
    if (!step) return end({ type: 'plan.ended', status: 'applied' });
    const obstacle = await this.take(step, stream, execution);
    if (obstacle) end(failedAt(jobIds.length + 1, obstacle));
  }

  /** In the name of the agent that asked, with the person's approval. Says why not, if it cannot. */
  private async take(
    step: PlanStep,
    stream: PlanStream,
    execution: Execution,
  ): Promise<string | undefined> {
    const plan = stream.state;
    const { requestedBy: actor, decidedBy: by, undoesDrift } = plan;
    if (!by) throw new Error(`Nobody has approved ${plan.id}`);
    const app = await execution.lock(APPS, step.app.id);
    if (!app || app.state.changeCount !== plan.basis[step.app.id]) {
      return 'Somebody else changed its app while the plan was being applied.';
    }

    const proposed = step.action === 'env' ? await this.proposals.open(plan) : [];
    const { values, set } = prepareValues(proposed[plan.jobIds.length] ?? []);
    const jobId = newId('job');
    const events = decideStep(
      app.state,
      { ...step, set, undoesDrift, parent: await this.apps.parentOf(app.state) },
      {
        ...execution.asked,
        actor,
        approval: { planId: plan.id, by },
        jobId,
        protected: true,
        note: step.note ?? plan.note ?? undefined,
      },
    );
    if (events instanceof Refusal) return events.message;

    execution.append(app, events, actor);
    execution.write(() => this.values.store(app.state, values, true));
    execution.append(stream, [
      {
        type: 'plan.stepped',
        jobId: app.state.job?.id === jobId ? jobId : null,
        basis: { [step.app.id]: app.state.changeCount },
      },
    ]);
    return undefined;
  }
}
