import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type InputOf, type PlanStep, Refusal, requestPlan } from '#contracts';
import { type Asked, connectionIdOf, decideReplacement, rehearse, type Scope } from '#domain';
import { newId, PLANS, Plans, Projects } from '#store';
import { type Prepared, PreparedCommand } from '../execution/handlers.js';
import { Masks } from '../logs/masks.js';
import { Drafts } from './drafts.js';
import { PlanEndings } from './plan-endings.js';
import { Proposals } from './proposals.js';

@Injectable()
export class PlanRequests {
  constructor(
    private readonly projects: Projects,
    private readonly plans: Plans,
    private readonly drafts: Drafts,
    private readonly proposals: Proposals,
    private readonly endings: PlanEndings,
    private readonly masks: Masks,
  ) {}

  /** It locks no app: if one changes meanwhile, the plan is stale from the start, and says so. */
  @PreparedCommand(requestPlan)
  async request(
    input: InputOf<typeof requestPlan>,
    scope: Scope,
    asked: Asked,
  ): Prepared<typeof requestPlan> {
    const environment = await this.projects.findEnvironment(scope, input.environment);
    if (environment instanceof Refusal) return environment;
    const undoesDrift = input.steps.length === 0;
    const draft = undoesDrift
      ? await this.drafts.ofDrift(scope, environment)
      : await this.drafts.ofSteps(scope, environment, input.steps);
    if (draft instanceof Refusal) return draft;

    const { apps, leftOut } = draft;
    const values = input.steps.map(({ set }) => set);
    const [note, ...notes] = await this.masks.notes(
      apps,
      [input, ...input.steps].map((each) => each.note),
      values.flat().map(({ value }) => value),
    );
    const noted = draft.steps.map((step, index) => ({ ...step, note: notes[index] }));
    const steps: PlanStep[] = [];
    for (const step of rehearse(apps, noted, asked)) {
      if (step instanceof Refusal) return step;
      steps.push(step);
      // A step may have a thousand names.
      await setImmediate();
    }

    return async (execution) => {
      execution.target = environment.id;
      if (steps.length === 0) return { id: null, replaced: null, notified: false, leftOut };

      const [planId, { organizationId }] = [newId('plan'), execution];
      const outgoing = decideReplacement(
        { connectionId: connectionIdOf(asked.actor) ?? null, appIds: apps.map(({ id }) => id) },
        await this.plans.openIn(environment),
        environment.openPlans,
      );
      if (outgoing instanceof Refusal) return outgoing;
      const [replaced = null] = await this.endings.endOpen(execution, outgoing, {
        type: 'plan.replaced',
        by: planId,
      });
      execution.append(execution.open(PLANS, planId), [
        {
          type: 'plan.requested',
          planId,
          organizationId,
          environment: { id: environment.id, path: environment.path },
          steps,
          undoesDrift,
          basis: Object.fromEntries(apps.map(({ id, changeCount }) => [id, changeCount])),
          notifies: true,
          note,
        },
      ]);
      execution.write(() => this.proposals.keep({ id: planId, organizationId }, values));
      for (const write of draft.writes) execution.write(write);
      return { id: planId, replaced, notified: true, leftOut };
    };
  }
}
