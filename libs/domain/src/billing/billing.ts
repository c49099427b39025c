import {
  type AppStatus,
  type Billing,
  type BillingChanges,
  type BillingConfigured,
  type BillingLapsed,
  Refusal,
} from '#contracts';
import type { App } from '../apps/app.js';
import { unfitRefusal } from '../kubernetes/kinds.js';
import { currencyRefusal } from './currency.js';

/** Stopped by billing, which only billing or a person ends. */
export const isLapsed = (state: AppStatus): state is BillingLapsed['state'] =>
  state === 'unpaid' || state === 'expired';

export function termsOf(billing: Billing): Billing {
  const { plan, monthlyPrice, currency, periodEnd, autoRenew } = billing;
  return { plan, monthlyPrice, currency, periodEnd, autoRenew };
}

/** @param changes null takes billing off the app */
export function decideBilling(
  app: App,
  changes: BillingChanges | null,
): BillingConfigured[] | Refusal {
  if (!changes) return app.billing ? [{ type: 'billing.configured', billing: null }] : [];
  const unfit = unfitRefusal(app, 'billing');
  if (unfit) return unfit;
  const wanted = { ...app.billing, ...changes };
  const { plan, monthlyPrice, currency, periodEnd: end = null, autoRenew = true } = wanted;
  if (plan === undefined || monthlyPrice === undefined || currency === undefined) {
    const message = 'billing: Needs a plan, a monthlyPrice and a currency when it is first set.';
    return new Refusal('invalid-arguments', message);
  }
  const unreal = currencyRefusal(currency, app.billing ? [app.billing.currency] : []);
  if (unreal) return unreal;
  // In one form, so that times compare as text.
  const periodEnd = end && new Date(end).toISOString();
  const billing = { plan, monthlyPrice, currency, periodEnd, autoRenew };
  return [{ type: 'billing.configured', billing }];
}
