import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { Assignment, SecretEdit } from '../env/commands.js';
import { ById, line, Note } from '../fields.js';
import { ACTIONS, stepOptionsOf } from '../jobs/actions.js';
import { StepOptions } from '../jobs/options.js';
import { operation } from '../operation.js';
import { StepAction } from './views.js';

export const MAX_STEPS = 20;

const FIELDS = [...StepOptions.keyof().options, ...SecretEdit.keyof().options];

const fieldsOf = (action: StepAction): string[] =>
  action === 'env' ? SecretEdit.keyof().options : stepOptionsOf(action);

const isRequired = (action: StepAction, field: string): boolean =>
  action !== 'env' && (ACTIONS[action].requires ?? []).some((option) => option === field);

/** Some models fill in every field, with an empty text or list for those that they do not mean. */
const isGiven = (value: unknown): boolean =>
  Array.isArray(value) ? value.length > 0 : value !== undefined && value !== '';

export const ProposedStep = z
  .strictObject({
    app: AppRef,
    action: StepAction,
    ...StepOptions.shape,
    ...SecretEdit.shape,
    note: Note.optional(),
  })
  .superRefine((step, context) => {
    for (const field of FIELDS) {
      if (!isGiven(step[field]) && isRequired(step.action, field)) {
        context.addIssue({
          code: 'custom',
          path: [field],
          message: `The action ${step.action} needs it`,
        });
      }
      if (!isGiven(step[field]) || fieldsOf(step.action).includes(field)) continue;
      const takers = StepAction.options.filter((action) => fieldsOf(action).includes(field));
      const message = `Only for the action ${takers.join(' or ')}`;
      context.addIssue({ code: 'custom', path: [field], message });
    }
  });
export type ProposedStep = z.infer<typeof ProposedStep>;

export const requestPlan = operation({
  name: 'request_plan',
  permission: 'plan',
  input: z.strictObject({
    environment: line(200).describe('Id, path (project/environment) or unique name'),
    steps: z.array(ProposedStep).max(MAX_STEPS).default([]),
    note: Note.optional(),
  }),
  output: z.object({
    /** Null if there is no drift to undo. */
    id: z.string().nullable(),
    replaced: z.string().nullable(),
    notified: z.boolean(),
    /** Drift that Belay may not undo. */
    leftOut: z.array(z.object({ app: z.string(), why: z.string() })),
  }),
});

// These three need a signed-in person: no key has their permission.

export const applyPlan = operation({
  name: 'apply_plan',
  permission: 'manage-access',
  input: ById,
  output: ById,
});

export const dismissPlan = operation({
  name: 'dismiss_plan',
  permission: 'manage-access',
  input: ById,
  output: ById,
});

export const revealPlan = operation({
  name: 'reveal_plan',
  permission: 'manage-access',
  input: ById,
  output: z.object({ values: z.array(z.array(Assignment)) }),
});

/** Starts a plan's next step, or ends the plan, once the step before has ended. */
export const advancePlan = operation({
  name: 'advance_plan',
  permission: 'system',
  input: ById,
  output: ById,
});

/** Tells people once more of a plan that has waited for long. */
export const remindOfPlan = operation({
  name: 'remind_of_plan',
  permission: 'system',
  input: ById,
  output: ById,
});
