import { Badge, Box, Text } from '@mantine/core';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { api } from '../api/client';
import { usePages } from '../api/pages';
import type { operations } from '../api/schema';
import type { AuditRow } from '../api/types';
import { isId, useLabel } from '../names/lookup';
import { Name, NameLink } from '../names/name';
import { Prose } from '../names/prose';
import { paths } from '../paths';
import { Snippet } from '../ui/code-block';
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
  return (
    <OpeningRow
      title={
        <>
          <Text span ff="monospace" fz={13} fw={500}>
            {tool}
          </Text>
          {target && (
            <Text span inherit fw={400}>
              <Target of={target} Show={Name} />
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
          About: target && <Target of={target} Show={NameLink} />,
          Job: jobId && <NameLink id={jobId}>Open the job</NameLink>,
          Agent: connectionId && <NameLink id={connectionId} />,
          Key: row.keyId && <Name id={row.keyId} />,
          'Audit id': <TextLink to={paths.audit({ callId: row.callId })}>{row.callId}</TextLink>,
          Detail: reason !== 'internal' && row.detail && <Prose>{row.detail}</Prose>,
        }}
      />
      {reason === 'internal' && row.detail && (
        <Box mt="sm">
          <Snippet label="The error, for a bug report" text={row.detail} />
        </Box>
      )}
    </OpeningRow>
  );
}

function Target({ of: target, Show }: { of: string; Show: typeof Name }): ReactNode {
  const [id = '', variable] = target.split('/');
  // A refused call's target is whatever the caller wrote.
  if (!isId(id))
    return (
      <q>
        <bdi>{target}</bdi>
      </q>
    );
  return (
    <>
      <Show id={id} /> {variable} <AppOf id={id} Show={Show} />
    </>
  );
}

function AppOf({ id, Show }: { id: string; Show: typeof Name }): ReactNode {
  const { appId } = useLabel(id);
  return (
    appId && (
      <>
        of <Show id={appId} />
      </>
    )
  );
}
