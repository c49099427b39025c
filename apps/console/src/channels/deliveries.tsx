import { Stack, Text } from '@mantine/core';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { usePages } from '../api/pages';
import type { Delivery } from '../api/types';
import { Callout } from '../ui/callout';
import { count } from '../ui/count';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { OpeningRow } from '../ui/rows';
import { Status, type StatusLook } from '../ui/status';
import { Ago } from '../ui/time';

const STATUSES: Record<Delivery['status'], StatusLook> = {
  pending: { tone: 'busy', label: 'Pending' },
  delivered: { tone: 'good', label: 'Delivered' },
  kept: { tone: 'idle', label: 'Not sent' },
  failed: { tone: 'bad', label: 'Failed' },
};

export function Deliveries(): ReactNode {
  const pages = usePages(['deliveries'], (cursor) =>
    api.GET('/deliveries', { params: { query: { cursor, limit: 20 } } }),
  );
  return (
    <Panel title="Deliveries">
      <Paged pages={pages} empty={<Empty icon={Inbox} title="Nothing has been sent" />}>
        {(deliveries) => deliveries.map((each) => <DeliveryRow key={each.id} delivery={each} />)}
      </Paged>
    </Panel>
  );
}

function DeliveryRow({ delivery }: { delivery: Delivery }): ReactNode {
  const { subject, recipient, channelName, status, cancelled, createdAt, text, lastError } =
    delivery;
  return (
    <OpeningRow
      title={subject}
      detail={
        <>
          {channelName ? `${channelName}, to ${recipient}` : `To ${recipient}`}
          {lastError && (
            <Text inherit c={cancelled ? undefined : 'var(--bad)'}>
              {lastError}
            </Text>
          )}
        </>
      }
      facts={
        <>
          <Status {...lookOf(delivery)} />
          <Ago time={createdAt} />
        </>
      }
    >
      <Stack>
        {status === 'kept' && (
          <Callout tone="idle">
            Belay has no mail server (SMTP_URL), so the message is kept here.
          </Callout>
        )}
        {lastError && !cancelled && (
          <Callout tone="warn">
            It has not got through in {count(delivery.attempts, 'attempt')}.{' '}
            {status === 'pending' ? 'Belay goes on trying.' : 'Belay has given up.'}
          </Callout>
        )}
        <Text style={{ whiteSpace: 'pre-wrap' }}>{text}</Text>
      </Stack>
    </OpeningRow>
  );
}

function lookOf({ status, cancelled, lastError }: Delivery): StatusLook {
  if (cancelled) return { tone: 'idle', label: 'Cancelled' };
  return status === 'pending' && lastError ? { tone: 'bad', label: 'Failing' } : STATUSES[status];
}
