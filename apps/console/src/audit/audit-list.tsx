import { Badge, Code, Text } from '@mantine/core';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { api } from '../api/client';
import { usePages } from '../api/pages';
import type { operations } from '../api/schema';
import type { AuditRow } from '../api/types';
import { AppLink, AppPath } from '../apps/app-link';
import { paths } from '../paths';
import { Empty } from '../ui/empty';
import { Facts } from '../ui/facts';
import { Paged } from '../ui/paged';
import { OpeningRow } from '../ui/rows';
import { Status, type StatusLook } from '../ui/status';
import { TextLink } from '../ui/text-link';
import { Ago, fullTime } from '../ui/time';

export type AuditFilter = NonNullable<operations['list_audit']['parameters']['query']>;

export const OUTCOMES: Record<AuditRow['outcome'], StatusLook> = {
  succeeded: { tone: 'good', label: 'Succeeded' },
  refused: { tone: 'warn', label: 'Refused' },
  failed: { tone: 'bad', label: 'Failed' },
};

/** A refused call's target is whatever the agent wrote, so only a true id is looked up. */
const APP_ID = /^app_[0-9a-z]{26}$/;

export function AuditList({ filter, empty }: { filter: AuditFilter; empty: string }): ReactNode {
  const pages = usePages(['audit', filter], (cursor) =>
    api.GET('/audit', { params: { query: { ...filter, cursor } } }),
  );
  return (
    <Paged pages={pages} empty={<Empty icon={ScrollText} title={empty} />}>
      {(rows) => rows.map((row) => <CallRow key={row.id} row={row} />)}
    </Paged>
  );
}

function CallRow({ row }: { row: AuditRow }): ReactNode {
  const { tool, target, actor, outcome, reason, count, jobId, connectionId } = row;
  const appId = target !== null && APP_ID.test(target) ? target : undefined;
  return (
    <OpeningRow
      title={
        <>
          <Text span ff="monospace" fz={13} fw={500}>
            {tool}
          </Text>
          {appId && (
            <Text span inherit fw={400}>
              <AppPath id={appId} />
            </Text>
          )}
          {reason && <Badge>{reason}</Badge>}
          {count > 1 && <Badge>{count} calls</Badge>}
        </>
      }
      detail={
        tool === 'receive_alerts' && actor.type === 'external' ? (
          'by an alert source'
        ) : (
          <ByLine actor={actor} />
        )
      }
      facts={
        <>
          <Status {...OUTCOMES[outcome]} />
          <Ago time={row.at} />
        </>
      }
    >
      <Facts
        of={{
          Time: fullTime(row.at),
          Took: `${row.durationMs} ms`,
          Target: appId ? <AppLink id={appId} /> : target,
          Job: jobId && (
            <TextLink to={paths.job({ appId: appId ?? '-', id: jobId })}>{jobId}</TextLink>
          ),
          Connection: connectionId && (
            <TextLink to={paths.agent(connectionId)}>{connectionId}</TextLink>
          ),
          Key: row.keyId,
          'Audit id': <TextLink to={paths.audit({ callId: row.callId })}>{row.callId}</TextLink>,
          Detail: row.detail && <Code style={{ whiteSpace: 'pre-wrap' }}>{row.detail}</Code>,
        }}
      />
    </OpeningRow>
  );
}
