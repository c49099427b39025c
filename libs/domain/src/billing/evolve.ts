import type { Billing, BillingEvent, Recorded } from '#contracts';
import type { App } from '../apps/app.js';
import { type AppBilling, dayOf, renewed, resumed } from './period.js';

export function evolveBilling(app: App, event: Recorded<BillingEvent>): App {
  switch (event.type) {
    case 'billing.configured':
      return {
        ...app,
        billing: event.billing ? configured(app, event.billing, event.at) : undefined,
      };
    case 'billing.renewed':
      return { ...app, billing: app.billing && renewed(app.billing, event.periodEnd) };
    case 'billing.lapsed':
      return { ...app, state: event.state };
  }
}

/** The period follows the app's state, whatever changes that: a job, its cancelling, or a cluster. */
export function trackBilling(before: App, app: App, at: string): AppBilling | undefined {
  const { billing } = app;
  const runs = app.state === 'running';
  if (!billing || runs === (before.state === 'running')) return billing;
  return runs ? resumed(billing, before.state, at) : { ...billing, pausedAt: at };
}

/** A new end counts from now, so an earlier stop does not move it. */
function configured({ billing: old, state }: App, terms: Billing, at: string): AppBilling {
  if (old?.periodEnd === terms.periodEnd) return { ...old, ...terms };
  return {
    ...terms,
    anchorDay: dayOf(terms.periodEnd ?? at),
    pausedAt: state === 'running' ? null : at,
    reactivated: false,
  };
}
