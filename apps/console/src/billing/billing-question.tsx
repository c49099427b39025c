import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { App, Billing, BillingQuote } from '../api/types';
import { count } from '../ui/count';
import { fullTime } from '../ui/time';
import { money } from './money';

export type Terms = Omit<Billing, 'periodEnd'> & { periodEnd?: string };

/** What an owner must see before these terms are saved: a new price, and what a past end costs. */
export async function billingQuestion(app: App, terms: Terms): Promise<ReactNode> {
  const { monthlyPrice, currency, periodEnd } = terms;
  const quote = await answer(
    api.POST('/apps/{id}/billing/quote', { ...byId(app.id), body: terms }),
  );
  const isNewPrice =
    monthlyPrice !== app.billing?.monthlyPrice || currency !== app.billing.currency;
  const isPast = periodEnd !== undefined && new Date(periodEnd) <= new Date();
  if (!isNewPrice && !isPast) return null;
  return (
    <>
      The price is <strong>{money(monthlyPrice, currency)}</strong> a month.{' '}
      {isPast && <>That end is in the past. {whatIsDue(app, terms, quote)}</>}
    </>
  );
}

function whatIsDue({ state }: App, terms: Terms, quote: BillingQuote): ReactNode {
  const { months, amount, currency, periodEnd } = quote;
  const isNow = state === 'running' || state === 'unpaid';
  const when = isNow ? 'now' : 'when the app next runs';
  if (months === 0 && !terms.autoRenew) return `It does not renew, so it expires ${when}.`;
  const end = periodEnd && fullTime(periodEnd);
  if (amount === 0) return `Nothing is charged: the time up to ${end} is paid for, or is free.`;
  return (
    <>
      The wallet pays <strong>{money(amount, currency)}</strong> {when}, for{' '}
      {count(months, 'month')}
      {isNow && ` up to ${end}`}. If it cannot, the app is stopped as unpaid.
    </>
  );
}
