import { z } from 'zod';
import { Id, links, type PlanView, Refusal, requestPlan } from '#contracts';
import { sentences } from '#domain';
import { waitFor, WaitSeconds } from '../calls/wait.js';
import { anEnvironment, target } from '../tools/targets.js';
import { tool, type ToolContext } from '../tools/tool.js';

const aPlan = target<'id', PlanView>({
  kind: 'plan',
  argument: 'id',
  find: (id, { plans, call }) => plans.find(call.scope, id),
  idOf: ({ id }) => id,
});

const STATUS: Record<PlanView['status'], string> = {
  open: 'The plan is open: nothing changes until a person applies it.',
  applying:
    'A person has applied the plan, and its steps are running. Call again with waitSeconds.',
  applied: 'The plan was applied, and every step succeeded.',
  failed: 'The plan was applied, and did NOT succeed.',
  replaced: 'A newer plan has replaced this one, which changed nothing.',
  dismissed: 'The plan was dismissed, and changed nothing. Do not ask for it again unless told to.',
};

const linked = (plan: PlanView, { settings }: ToolContext): PlanView & { link: string } => ({
  ...plan,
  link: settings.publicUrl + links.plan(plan.id),
});

export const planTools = [
  tool({
    name: requestPlan.name,
    title: 'Request a plan',
    description:
      'Proposes steps for a person to apply: the way to change a protected environment, or what this role cannot. With no steps, it proposes to undo changes made outside Belay. Replaces your open plan for the same apps.',
    toolset: 'plans',
    permission: requestPlan.permission,
    write: { destructive: true, idempotent: false },
    input: requestPlan.input,
    target: anEnvironment,
    async run(args, environment, context) {
      const { call, plans } = context;
      const answer = await call.send(requestPlan, { ...args, environment: environment.id });
      if (answer instanceof Refusal) return answer;
      const { id, replaced, notified, leftOut } = answer;
      const left = leftOut.length > 0 && '`leftOut` has drift that Belay cannot undo, and why.';
      if (id === null) {
        const message = sentences(
          'No plan was stored: there is no drift to undo in the granted apps.',
          left,
        );
        return { message, plan: null, leftOut };
      }

      const found = await plans.find(call.scope, id);
      if (found instanceof Refusal) return found;
      const plan = linked(found, context);
      const message = sentences(
        STATUS.open,
        replaced && 'It replaced an open plan.',
        left,
        'People are being notified.',
        `Follow it with get_plan, and give a person this link: ${plan.link}`,
      );
      return { message, plan, replaced, notified, leftOut };
    },
  }),
  tool({
    name: 'get_plan',
    title: 'Get a plan',
    description:
      'Shows a plan: open, applying, applied, failed, replaced or dismissed, with its steps and their jobs. Proposed values are never shown.',
    toolset: 'plans',
    permission: 'read',
    input: z.strictObject({ id: Id.describe("The plan's id"), waitSeconds: WaitSeconds }),
    target: aPlan,
    async run({ id, waitSeconds }, found, context) {
      const plan = await waitFor(found, waitSeconds, () =>
        context.plans.find(context.call.scope, id),
      );
      if (plan instanceof Refusal) return plan;
      const message = plan.stale
        ? 'The plan is out of date, and cannot be applied: one of its apps has changed since. Ask anew if it is still needed.'
        : sentences(STATUS[plan.status], plan.summary);
      return { message, plan: linked(plan, context) };
    },
  }),
];
