import { type AppEvent, type BillingLapsed, MaskedText, type WalletEvent } from '#contracts';
import { type App, openJob } from '../apps/app.js';
import { periodFrom } from './paid.js';
import { endedAt, renews } from './period.js';
import { balanceIn, type Balances } from './wallet.js';

/** Written together, so that no month is paid for and not had, or had and not paid for. */
export interface Settlement {
  app: AppEvent[];
  wallet: WalletEvent[];
}

interface Occasion {
  at: string;
  /** The id for a job, if it takes one. */
  jobId: string;
}

const NOTES = {
  unpaid: MaskedText.parse('The wallet cannot pay for the next month.'),
  expired: MaskedText.parse('The period is over, and does not renew.'),
  running: MaskedText.parse('Nothing is owed any more.'),
};

/** The next thing that billing must do to an app, if there is any. After downtime there may be several. */
export function nextSettlement(
  app: App,
  balances: Balances,
  occasion: Occasion,
): Settlement | undefined {
  const { state, billing } = app;
  if (state !== 'running' && state !== 'unpaid') return undefined;
  const start = endedAt(billing, occasion.at);
  if (!billing || !start) return state === 'unpaid' ? restart(app, occasion) : undefined;

  const { plan, monthlyPrice: amount, currency } = billing;
  if (!renews(billing)) return lapse(app, 'expired', occasion);
  const { end, isPaid } = periodFrom(start, billing, app.paid);
  const renewal: AppEvent = { type: 'billing.renewed', periodEnd: end };
  if (isPaid) return { app: [renewal], wallet: [] };
  if (balanceIn(balances, currency) < amount) return lapse(app, 'unpaid', occasion);
  // The start begins a period that is due at once, so the next step pays for it.
  if (state === 'unpaid') return restart(app, occasion);

  const period = { appId: app.id, plan, start, end };
  return {
    app: [renewal],
    wallet: amount > 0 ? [{ type: 'wallet.charged', amount, currency, period }] : [],
  };
}

/** An open job ends first, so that no change is left half made. */
function lapse(
  app: App,
  state: BillingLapsed['state'],
  { jobId }: Occasion,
): Settlement | undefined {
  if (app.state === state || openJob(app)) return undefined;
  const stop: AppEvent = { type: 'job.accepted', jobId, kind: 'stop', state, note: NOTES[state] };
  const lapsed: AppEvent = { type: 'billing.lapsed', state };
  return { app: app.state === 'running' ? [stop, lapsed] : [lapsed], wallet: [] };
}

function restart(app: App, { jobId }: Occasion): Settlement | undefined {
  if (openJob(app)) return undefined;
  const note = NOTES.running;
  return {
    app: [{ type: 'job.accepted', jobId, kind: 'start', state: 'running', note }],
    wallet: [],
  };
}
