import type { ReactNode } from 'react';
import type { App } from '../api/types';
import { AppStatus } from '../apps/app-status';
import { paths } from '../paths';
import { useSession } from '../session/session';
import { LinkRow } from '../ui/rows';
import { money } from './money';

/** An app that billing has stopped. It links to where this member can do something about it. */
export function LapsedRow({ app }: { app: App }): ReactNode {
  const { id, path, state, billing } = app;
  const isOwner = useSession().organization.role === 'owner';
  const price = billing && money(billing.monthlyPrice, billing.currency);
  const detail =
    state === 'unpaid'
      ? `The wallet cannot pay ${price} for its next month. It starts again once an owner tops up.`
      : `Its period is over. A person can start it, which buys a month for ${price}.`;
  return (
    <LinkRow
      to={state === 'unpaid' && isOwner ? '/settings/wallet' : paths.app(id)}
      title={path}
      detail={detail}
      facts={<AppStatus app={app} />}
    />
  );
}
