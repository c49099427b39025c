import { z } from 'zod';
import { ById, Done, line, Time } from '../fields.js';
import { operation } from '../operation.js';
import { LedgerEntry } from './views.js';

const MinorUnits = z.int().max(1e12).describe('In minor units, such as cents');

const Currency = z
  .string()
  .regex(/^[A-Za-z]{3}$/, 'Must be an ISO 4217 code, such as EUR')
  .toUpperCase();

const PeriodEnd = Time.refine((time) => time.startsWith('2'), 'Must be in the years 2000 to 2999');

/** A field that is left out stays as it is. */
export const BillingChanges = z
  .strictObject({
    plan: line(100),
    monthlyPrice: MinorUnits.min(0),
    currency: Currency,
    periodEnd: PeriodEnd.nullable(),
    autoRenew: z.boolean(),
  })
  .partial();
export type BillingChanges = z.infer<typeof BillingChanges>;

export const topUpWallet = operation({
  name: 'top_up_wallet',
  permission: 'billing',
  input: z.strictObject({
    amount: MinorUnits.min(1),
    currency: Currency,
    reference: line(255).describe("Such as the payment's id. A reference is credited only once"),
  }),
  output: LedgerEntry.extend({ repeat: z.boolean() }),
});

/** Does whatever is due to an app: renews it, stops it, or starts it again. */
export const settleBilling = operation({
  name: 'settle_billing',
  permission: 'system',
  input: ById,
  output: Done,
});
