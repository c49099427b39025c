import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  Action,
  ACTION_OPERATIONS,
  type ActionOperation,
  type ActionOutcome,
  type InputOf,
  Refusal,
  type StepOptions,
} from '#contracts';
import { type App, decideAction, planCall, type Scope, sentences, untriedObjection } from '#domain';
import { Apps } from '#store';
import { Handlers, type Prepared } from '../execution/handlers.js';
import { isRepair, type Preparation, Preparations } from '../repairs/preparations.js';
import { changeApp } from './change-app.js';

const WHOLE_RESTART = { differences: [], replacesPods: true };

/** One command for each entry of `ACTIONS`. */
@Injectable()
export class ActionCommands implements OnModuleInit {
  constructor(
    private readonly handlers: Handlers,
    private readonly apps: Apps,
    private readonly preparations: Preparations,
  ) {}

  onModuleInit(): void {
    for (const action of Action.options) {
      this.handlers.addPrepared(ACTION_OPERATIONS[action], (input, scope) =>
        this.act(action, input, scope),
      );
    }
  }

  private async act(
    action: Action,
    input: InputOf<ActionOperation>,
    scope: Scope,
  ): Prepared<ActionOperation> {
    const { app: ref, note: _unmasked, hold, dryRun, ...options } = input;
    const found = await this.apps.find(scope, ref);
    const { notice, warning, keep, ...prepared }: Preparation =
      found instanceof Refusal
        ? { repair: found }
        : await this.preparations.of(found.app, action, options, scope);
    if (!(found instanceof Refusal)) prepared.objection ??= untriedObjection(found, action);

    return (execution) =>
      changeApp<ActionOutcome>(
        execution,
        found instanceof Refusal ? ref : found.app.id,
        (app, request) => {
          if (dryRun) execution.addDetail('dry run');
          const asked = { ...options, ...request, ...prepared, action, hold, dryRun };
          const decision = decideAction(app, asked);
          if (decision instanceof Refusal) {
            const needsPlan =
              decision === prepared.objection ||
              (decision.reason === 'approval-required' && isRepair(action, options));
            const asStep = { ...asked, protected: false, objection: undefined };
            return needsPlan && !(decideAction(app, asStep) instanceof Refusal)
              ? withPlan(decision, app, action, options)
              : decision;
          }
          const { events, outcome } = decision;
          if (outcome.repeat) return decision;

          const said = { ...notice, warning: sentences(outcome.warning, warning) || undefined };
          if (dryRun) return { events: [], outcome: { ...WHOLE_RESTART, ...said, dryRun } };
          if (keep) execution.write(keep);
          return { events, outcome: { ...outcome, ...said } };
        },
      );
  }
}

/** A deploy's version is never quoted: it may be anything. */
function withPlan(
  { reason, message, details }: Refusal,
  app: App,
  action: Action,
  { version, ...options }: StepOptions,
): Refusal {
  if (version !== undefined) return new Refusal(reason, message, details);
  return new Refusal(reason, message, {
    ...details,
    advice: 'Send `next` to propose it with request_plan, for a person to apply.',
    next: planCall(app, action, options),
  });
}
