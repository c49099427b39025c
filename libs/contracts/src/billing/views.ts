import { z } from 'zod';
import { ActorView } from '../access/actor.js';
import { Time } from '../fields.js';

/** What an app costs. Money is always in its currency's minor units. */
export const Billing = z
  .object({
    plan: z.string(),
    monthlyPrice: z.int(),
    currency: z.string(),
    /** With no period, nothing is charged and nothing ends. */
    periodEnd: Time.nullable(),
    autoRenew: z.boolean(),
  })
  .meta({ id: 'Billing' });
export type Billing = z.infer<typeof Billing>;

/** What starting an app does to its billing. */
export const BillingResumed = Billing.extend({ charged: z.boolean(), summary: z.string() });
export type BillingResumed = z.infer<typeof BillingResumed>;

const Money = z.object({ currency: z.string(), amount: z.int() });
export type Money = z.infer<typeof Money>;

/** What a change of an app's billing would have the wallet pay at once, or when the app next runs. */
export const BillingQuote = Money.extend({
  months: z.int(),
  /** After those months. */
  periodEnd: Time.nullable(),
}).meta({ id: 'BillingQuote' });
export type BillingQuote = z.infer<typeof BillingQuote>;

export const WalletView = z
  .object({
    balances: z.array(Money),
    /** Those that apps are billed in, the most used first. */
    currencies: z.array(z.string()),
    /** The apps that are stopped as unpaid, each with its month's price, in the order that they are paid. */
    unpaid: z.array(Money.extend({ app: z.object({ id: z.string(), path: z.string() }) })),
    /** The top-ups that would start them all. */
    missing: z.array(Money),
  })
  .meta({ id: 'Wallet' });
export type WalletView = z.infer<typeof WalletView>;

export const LedgerEntry = z
  .object({
    id: z.string(),
    kind: z.enum(['top-up', 'charge']),
    /** Below zero for a charge. */
    amount: z.int(),
    currency: z.string(),
    /** In that currency, after this entry. */
    balance: z.int(),
    reference: z.string().nullable(),
    /** What a charge paid for. */
    period: z.object({ appId: z.string(), plan: z.string(), start: Time, end: Time }).nullable(),
    actor: ActorView,
    at: Time,
  })
  .meta({ id: 'LedgerEntry' });
export type LedgerEntry = z.infer<typeof LedgerEntry>;
