import sql, { type Sql } from 'sql-template-tag';
import type { LedgerEntry, WalletEvent } from '#contracts';
import { balanceIn, evolveWallet, type Wallet } from '#domain';
import { json } from '../database/fragments.js';
import type { Applied, StreamKind } from '../events/stream.js';

type AppliedToWallet = Applied<Wallet, WalletEvent>;

export const WALLETS: StreamKind<Wallet, WalletEvent> = {
  table: 'wallets',
  views: ['ledger'],
  stateVersion: 1,
  first: 'wallet.opened',
  evolve: evolveWallet,
  notification: () => undefined,
  project: (applied) => [
    ...applied.slice(-1).map(walletRow),
    ...applied.flatMap((each) => ledgerRow(each) ?? []),
  ],
};

/** An entry's id is its event's place in the wallet's stream. */
export function ledgerEntry({ event, state, version }: AppliedToWallet): LedgerEntry | undefined {
  if (event.type === 'wallet.opened') return undefined;
  const { amount, currency, actor, at } = event;
  if (actor.type === 'agent') throw new Error('No agent can move money');
  const balance = balanceIn(state.balances, currency);
  const common = { id: String(version), currency, balance, actor, at };
  return event.type === 'wallet.charged'
    ? { ...common, kind: 'charge', amount: -amount, reference: null, period: event.period }
    : { ...common, kind: 'top-up', amount, reference: event.reference, period: null };
}

const walletRow = ({ state, version }: AppliedToWallet): Sql => sql`
  INSERT INTO wallets (id, organization_id, version, state, state_version)
  VALUES (${state.id}, ${state.organizationId}, ${version}, ${json(state)},
    ${WALLETS.stateVersion})
  ON CONFLICT (id) DO UPDATE SET version = excluded.version, state = excluded.state`;

function ledgerRow(applied: AppliedToWallet): Sql | undefined {
  const entry = ledgerEntry(applied);
  return (
    entry &&
    sql`
      INSERT INTO ledger (organization_id, position, reference, entry)
      VALUES (${applied.state.organizationId}, ${applied.version}, ${entry.reference}, ${json(entry)})`
  );
}
