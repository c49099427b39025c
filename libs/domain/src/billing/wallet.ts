import {
  type LedgerEntry,
  type Money,
  Refusal,
  type WalletEvent,
  type WalletToppedUp,
} from '#contracts';
import { currencyRefusal } from './currency.js';

/** Far enough below 2^53 that every sum is exact. */
const MAX_BALANCE = 1e15;

/** By currency. Nothing is ever converted. */
export type Balances = Record<string, number>;

export interface Wallet {
  id: string;
  organizationId: string;
  balances: Balances;
}

export type TopUp = Omit<WalletToppedUp, 'type'>;

export const walletIdOf = (organizationId: string): string => `wal_${organizationId}`;

export const balanceIn = (balances: Balances, currency: string): number => balances[currency] ?? 0;

export function evolveWallet(wallet: Wallet | undefined, event: WalletEvent): Wallet {
  if (event.type === 'wallet.opened') {
    const { organizationId } = event;
    return { id: walletIdOf(organizationId), organizationId, balances: {} };
  }
  if (!wallet) throw new Error(`${event.type} came before wallet.opened`);
  const { amount, currency } = event;
  const change = event.type === 'wallet.charged' ? -amount : amount;
  const balance = balanceIn(wallet.balances, currency) + change;
  return { ...wallet, balances: { ...wallet.balances, [currency]: balance } };
}

/**
 * @param earlier the entry that already has this reference
 * @param billedIn the currencies of the organization's apps
 */
export function decideTopUp(
  { balances }: Wallet,
  topUp: TopUp,
  earlier?: Pick<LedgerEntry, 'amount' | 'currency'>,
  billedIn: string[] = [],
): WalletEvent[] | Refusal {
  const { amount, currency } = topUp;
  if (earlier) {
    if (earlier.amount === amount && earlier.currency === currency) return [];
    return new Refusal('idempotency-conflict', 'That reference was used for another top-up.');
  }
  const unreal = currencyRefusal(currency, billedIn);
  if (unreal) return unreal;
  if (balanceIn(balances, currency) + amount > MAX_BALANCE) {
    return new Refusal('wrong-state', `A balance holds ${MAX_BALANCE} minor units at most.`);
  }
  return [{ type: 'wallet.topped-up', ...topUp }];
}

/** By currency, what the wallet lacks to pay all of these. */
export function missingFor(owed: Money[], balances: Balances): Money[] {
  const left = { ...balances };
  for (const { amount, currency } of owed) left[currency] = balanceIn(left, currency) - amount;
  return Object.entries(left)
    .filter(([, amount]) => amount < 0)
    .map(([currency, amount]) => ({ currency, amount: -amount }));
}
