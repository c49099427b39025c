import type { Harness } from './harness.js';
import type { Json } from './json.js';
import type { SampleApp } from './sample-app.js';

export const DAY_MS = 86_400_000;

export const inDays = (days: number) => new Date(Date.now() + days * DAY_MS).toISOString();

/** What an owner does about billing. */
export function billingOf(belay: Harness) {
  const read = ({ id }: SampleApp) => belay.owner.get(`/apps/${id}`);

  /** Each test has a currency, and so a balance, of its own. */
  const bill = ({ id }: SampleApp, currency: string, terms = {}) =>
    belay.owner.patch(`/apps/${id}`, {
      billing: { plan: 'Pro', monthlyPrice: 1900, currency, periodEnd: inDays(0), ...terms },
    });

  const topUp = (amount: number, currency: string, reference = `${amount} ${currency}`) =>
    belay.owner.post('/wallet/top-ups', { amount, currency, reference });

  const ledgerIn = async (currency: string) =>
    (await belay.owner.get('/wallet/ledger?limit=200')).items
      .filter((entry: Json) => entry.currency === currency)
      .toReversed();

  return { read, bill, topUp, ledgerIn };
}
