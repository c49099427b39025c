import { Text } from '@mantine/core';
import { ReceiptText } from 'lucide-react';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { api } from '../api/client';
import { usePages } from '../api/pages';
import type { LedgerEntry, Wallet } from '../api/types';
import { Name } from '../names/name';
import { paths } from '../paths';
import { useSession } from '../session/session';
import { Callout } from '../ui/callout';
import { Empty } from '../ui/empty';
import { Facts } from '../ui/facts';
import { Loaded } from '../ui/loaded';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { LinkRow, Row, Rows } from '../ui/rows';
import { Ago, fullTime } from '../ui/time';
import { money } from './money';
import { TopUp } from './top-up';
import { useWallet } from './wallet';

export function WalletTab(): ReactNode {
  if (useSession().organization.role !== 'owner') {
    return <Callout tone="idle">Only an owner can see the wallet, or top it up.</Callout>;
  }
  return <WalletPanels />;
}

function WalletPanels(): ReactNode {
  return (
    <Loaded query={useWallet()}>
      {(wallet) => (
        <>
          <Balances wallet={wallet} />
          <Unpaid wallet={wallet} />
          <Ledger />
        </>
      )}
    </Loaded>
  );
}

function Balances({ wallet }: { wallet: Wallet }): ReactNode {
  const { balances } = wallet;
  return (
    <Panel
      title="Wallet"
      description="It pays for the apps that have billing."
      actions={<TopUp wallet={wallet} />}
      padded
    >
      {balances.length === 0 ? (
        <Text>It is empty.</Text>
      ) : (
        <Facts
          of={Object.fromEntries(
            balances.map(({ currency, amount }) => [currency, money(amount, currency)]),
          )}
        />
      )}
    </Panel>
  );
}

function Unpaid({ wallet: { unpaid, missing } }: { wallet: Wallet }): ReactNode {
  if (unpaid.length === 0) return null;
  const sums = missing.map(({ amount, currency }) => money(amount, currency)).join(' and ');
  const them = unpaid.length === 1 ? 'it' : 'them all';
  return (
    <Panel
      title="Stopped as unpaid"
      description={
        sums ? `Top up ${sums} to start ${them} again.` : `The wallet can now pay for ${them}.`
      }
    >
      <Rows>
        {unpaid.map(({ app, amount, currency }) => (
          <LinkRow
            key={app.id}
            to={paths.app(app.id)}
            title={app.path}
            facts={`${money(amount, currency)} a month`}
          />
        ))}
      </Rows>
    </Panel>
  );
}

function Ledger(): ReactNode {
  const pages = usePages(['ledger'], (cursor) =>
    api.GET('/wallet/ledger', { params: { query: { cursor } } }),
  );
  return (
    <Panel title="Ledger">
      <Paged pages={pages} empty={<Empty icon={ReceiptText} title="No top-ups or charges" />}>
        {(entries) => entries.map((entry) => <EntryRow key={entry.id} entry={entry} />)}
      </Paged>
    </Panel>
  );
}

function EntryRow({ entry }: { entry: LedgerEntry }): ReactNode {
  const { period, reference, actor, amount, balance, currency, at } = entry;
  return (
    <Row
      title={period ? <Name id={period.appId} /> : 'Top-up'}
      detail={
        <>
          {period ? (
            `${period.plan}, up to ${fullTime(period.end)}`
          ) : (
            <>
              {reference} · <ByLine actor={actor} />
            </>
          )}
          {` · leaves ${money(balance, currency)}`}
        </>
      }
      facts={
        <>
          <Text inherit fw={600}>
            {money(amount, currency)}
          </Text>
          <Ago time={at} />
        </>
      }
    />
  );
}
