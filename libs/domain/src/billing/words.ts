import type { AppStatus, BillingResumed } from '#contracts';
import type { App } from '../apps/app.js';
import { termsOf } from './billing.js';
import { periodFrom } from './paid.js';
import { endedAt, resumed } from './period.js';

/** "EUR 19.00", from 1900. */
export function formatMoney(amount: number, currency: string): string {
  const format = new Intl.NumberFormat('en', {
    style: 'currency',
    currency,
    currencyDisplay: 'code',
  });
  const { maximumFractionDigits: digits = 0 } = format.resolvedOptions();
  return format.format(amount / 10 ** digits).replace(/\s/, ' ');
}

/** What an action that takes the app to this state says of its billing, to agents and people alike. */
export function billingNotice(
  app: App,
  state: AppStatus,
  at: string,
): { billing?: BillingResumed } {
  if (!app.billing || state !== 'running' || app.state === 'running') return {};
  const billing = resumed(app.billing, app.state, at);
  const terms = termsOf(billing);
  if (terms.periodEnd === null || terms.monthlyPrice === 0) {
    return { billing: { ...terms, charged: false, summary: 'There is no charge to resume.' } };
  }
  const plan = `Billing resumes on the plan "${terms.plan}", at ${formatMoney(terms.monthlyPrice, terms.currency)} a month.`;
  const next =
    billing.reactivated && endedAt(billing, at) ? periodFrom(at, billing, app.paid) : undefined;
  const periodEnd = next?.end ?? terms.periodEnd;
  const summary = `${plan} ${periodWords(periodEnd.slice(0, 10), next)}`;
  return { billing: { ...terms, periodEnd, charged: true, summary } };
}

/** @param next the period that the start begins, if the app had expired */
function periodWords(day: string, next?: { isPaid: boolean }): string {
  if (!next) {
    return `The time that the app did not run is not charged, so the period now ends on ${day}.`;
  }
  return next.isPaid
    ? `The time up to ${day} is paid for already.`
    : `The wallet now pays for a month, up to ${day}. If it cannot, the app stops as unpaid.`;
}
