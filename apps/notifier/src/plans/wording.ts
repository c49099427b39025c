import type { Message, NotificationOf, NotifiedPlan, Quote } from '#contracts';
import { actorName, ownWords, utcTime } from '#domain';
import { describeStep } from './steps.js';

type Words = Pick<Message, 'subject' | 'paragraphs' | 'quotes'>;

const STEPS_WHEN_GATHERED = 3;

const stepsOf = ({ steps }: NotifiedPlan): string[] =>
  steps.map((step, index) => `${index + 1}. ${describeStep(step)}`);

const notesOf = ({ actor, note, steps }: NotifiedPlan): Quote[] => [
  ...ownWords(actor, note),
  ...steps.flatMap((step, index) => ownWords(actor, step.note, `step ${index + 1}`)),
];

export function planWords({ plan, reminder }: NotificationOf<'plan.requested'>, at: Date): Words {
  const who = actorName(plan.actor);
  const opening = reminder
    ? `These steps that ${who} proposed have waited for over 30 minutes. You will not be reminded again.`
    : `At ${utcTime(at)} ${who} proposed these steps.`;
  return {
    subject: `${reminder ? 'Still open: ' : ''}${who} asks you to approve a plan for ${plan.environment}`,
    paragraphs: [`${opening} Nothing changes until a person applies them.`, ...stepsOf(plan)],
    quotes: notesOf(plan),
  };
}

export function gatheredPlanWords(
  { count, plans }: NotificationOf<'plans.gathered'>,
  urlOf: (planId: string) => string,
): Words {
  const paragraphs = plans.map((plan, index) => {
    const more = plan.steps.length - STEPS_WHEN_GATHERED;
    return [
      `Plan ${index + 1}, by ${actorName(plan.actor)} for ${plan.environment}:`,
      ...stepsOf(plan).slice(0, STEPS_WHEN_GATHERED),
      ...(more > 0 ? [`And ${more} more.`] : []),
      urlOf(plan.id),
    ].join('\n');
  });
  const which = count > plans.length ? ` Only the latest ${plans.length} are listed.` : '';
  return {
    subject: `Agents ask you to approve ${count} plans`,
    paragraphs: [
      `Nothing changes until a person applies them. A later plan may have replaced an earlier one.${which}`,
      ...paragraphs,
    ],
    quotes: plans.flatMap(({ actor, note }, index) => ownWords(actor, note, `plan ${index + 1}`)),
  };
}
