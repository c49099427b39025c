import { settleBilling } from '#contracts';
import { sweeping } from '../execution/sweep.js';
import { BillingCommands } from './billing-commands.js';
import { Renewals } from './renewals.js';

export const BILLING = [
  BillingCommands,
  Renewals,
  sweeping(Renewals, settleBilling, { wokenBy: ['apps', 'wallets'], busyMs: 1000, idleMs: 5000 }),
];
