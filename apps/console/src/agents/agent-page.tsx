import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { Outlet, useParams } from 'react-router';
import { ROLES } from '../access/role-picker';
import { answer, api, byId, nullIfMissing } from '../api/client';
import type { Connection } from '../api/types';
import { Found } from '../session/found';
import { useSession } from '../session/session';
import { Callout } from '../ui/callout';
import { Page } from '../ui/page';
import { TabLinks } from '../ui/tab-links';
import { fullTime } from '../ui/time';
import { AgentStatus } from './agent-status';
import { awaitsLift, freezeCause } from './connections';
import { LiftFreeze, Revoke, SuspendOrResume } from './status-buttons';

const TABS = { Activity: '.', Access: 'access', Keys: 'keys' };

export function AgentPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Found
      what="connection"
      id={id}
      find={(headers) =>
        answer(api.GET('/connections/{id}', { ...byId(id), headers })).catch(nullIfMissing)
      }
    >
      {(connection) => <Agent connection={connection} />}
    </Found>
  );
}

function Agent({ connection }: { connection: Connection }): ReactNode {
  const { agent, name, status, role, oauth, makerSuspended } = connection;
  const mayAct = useSession().mayChange && status !== 'revoked';
  return (
    <Page
      title={`${agent} (${name})`}
      parent={{ label: 'Agents', to: '/agents' }}
      status={
        <>
          <AgentStatus status={status} />
          <Badge>{ROLES[role].label}</Badge>
          {oauth && <Badge>Signs in by OAuth</Badge>}
        </>
      }
      actions={
        mayAct && (
          <>
            {!makerSuspended && <SuspendOrResume connection={connection} />}
            <Revoke connection={connection} />
          </>
        )
      }
    >
      {awaitsLift(connection) && <Freeze connection={connection} mayAct={mayAct} />}
      {status === 'suspended' && (
        <Callout tone="warn">
          {makerSuspended
            ? 'The member who made this connection is suspended. Every call is refused until they sign in again. If they have left, connect the agent anew.'
            : 'Every call is refused until a person resumes this connection.'}
        </Callout>
      )}
      {status === 'revoked' && (
        <Callout tone="idle">
          This connection is revoked, for good. What it did stays on record.
        </Callout>
      )}
      <TabLinks tabs={TABS} />
      <Outlet context={connection} />
    </Page>
  );
}

function Freeze({ connection, mayAct }: { connection: Connection; mayAct: boolean }): ReactNode {
  const { frozenAt, passedLimit } = connection;
  return (
    <Callout
      tone="bad"
      title={`Frozen since ${fullTime(frozenAt ?? '')}`}
      actions={mayAct && <LiftFreeze connection={connection} />}
    >
      {freezeCause(passedLimit)} Every call is refused until a person lifts the freeze.
    </Callout>
  );
}
