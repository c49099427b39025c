import type { Message, NotificationOf } from '#contracts';
import { formatMoney } from '#domain';

type Lapse = NotificationOf<'app.unpaid' | 'app.expired'>;

export function lapseWords(
  { type, billing }: Lapse,
  path: string,
): Pick<Message, 'subject' | 'paragraphs'> {
  const plan = `the plan "${billing.plan}", at ${formatMoney(billing.monthlyPrice, billing.currency)}`;
  if (type === 'app.unpaid') {
    return {
      subject: `${path} is unpaid`,
      paragraphs: [
        `The wallet cannot pay for the next month of ${path} on ${plan}, so Belay stops the app.`,
        'It starts again by itself once an owner has topped the wallet up.',
      ],
    };
  }
  return {
    subject: `${path} has expired`,
    paragraphs: [
      `The period of ${path} is over and does not renew, so Belay stops the app.`,
      `Only a person can start it again, which buys one month on ${plan}.`,
    ],
  };
}
