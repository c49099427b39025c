import { Badge, Code, Stack, Text } from '@mantine/core';
import { BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { usePages } from '../api/pages';
import type { UnmatchedAlert } from '../api/types';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { Row } from '../ui/rows';
import { Status, type StatusLook } from '../ui/status';
import { Ago } from '../ui/time';
import { Labels } from './labels';

const STATUSES: Record<UnmatchedAlert['status'], StatusLook> = {
  firing: { tone: 'warn', label: 'Firing' },
  resolved: { tone: 'idle', label: 'Resolved' },
};

export function UnmatchedAlerts(): ReactNode {
  const pages = usePages(['unmatched-alerts'], (cursor) =>
    api.GET('/unmatched-alerts', { params: { query: { cursor, limit: 20 } } }),
  );
  return (
    <Panel
      title="Unmatched alerts"
      description={
        <>
          These alerts of the last day match no app, or several, so they opened no incident. To make
          one match, give it the label <Code c="var(--mantine-color-text)">belay_app</Code> with the
          app&apos;s path, such as shop/production/web.
        </>
      }
    >
      <Paged pages={pages} empty={<Empty icon={BellOff} title="No unmatched alerts" />}>
        {(alerts) => alerts.map((alert) => <AlertRow key={alert.id} alert={alert} />)}
      </Paged>
    </Panel>
  );
}

function AlertRow({ alert }: { alert: UnmatchedAlert }): ReactNode {
  const { name, severity, source, candidates, labels, status, lastHeardAt } = alert;
  return (
    <Row
      title={
        <>
          <bdi>{name}</bdi>
          {severity && <Badge>{severity}</Badge>}
        </>
      }
      detail={
        <Stack gap={4}>
          <Text inherit>
            From {source.name}.{' '}
            {candidates.length === 0
              ? 'It matches no app.'
              : `It matches several apps: ${candidates.join(', ')}.`}
          </Text>
          <Labels of={labels} />
        </Stack>
      }
      facts={
        <>
          <Status {...STATUSES[status]} />
          <Ago time={lastHeardAt} />
        </>
      }
    />
  );
}
