import { type BillingChanges, type BillingQuote, Refusal } from '#contracts';
import type { App } from '../apps/app.js';
import { decideBilling } from './billing.js';
import { evolveBilling } from './evolve.js';
import { periodFrom } from './paid.js';
import { endedAt, renewed, resumed, renews } from './period.js';

/** What is due once these changes are saved and the app runs, if the wallet holds enough. */
export function quoteBilling(
  app: App,
  changes: BillingChanges,
  at: string,
): BillingQuote | Refusal {
  const events = decideBilling(app, changes);
  if (events instanceof Refusal) return events;
  const actor = { type: 'system' } as const;
  let { billing } = events.reduce(
    (each, event) => evolveBilling(each, { ...event, at, actor }),
    app,
  );
  if (!billing) throw new Error('The changes left no billing');
  // The time in which it has not run is not charged.
  if (app.state !== 'running') billing = resumed(billing, app.state, at);

  let months = 0;
  for (let start; (start = endedAt(billing, at)) && renews(billing);) {
    const { end, isPaid } = periodFrom(start, billing, app.paid);
    if (!isPaid) months++;
    billing = renewed(billing, end);
  }
  const { monthlyPrice, currency, periodEnd } = billing;
  return { months, amount: months * monthlyPrice, currency, periodEnd };
}
