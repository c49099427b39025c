import { Button, Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { CONNECTION_STATUSES, useConnection } from '../agents/connections';
import { answer, api, byId } from '../api/client';
import { usePages } from '../api/pages';
import { SLOW_MS } from '../api/query-client';
import type { Key } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { useAction } from '../forms/use-action';
import { useSession } from '../session/session';
import { Panel } from '../ui/panel';
import { ShownOnce } from '../ui/shown-once';
import { KeyFields, readKeyOptions } from './key-fields';
import { KeyList, RevokeKey } from './key-list';
import { SetUp } from './set-up';

const NEW_KEY = {
  label: 'New key',
  title: 'New key',
  submit: 'Create key',
  button: { variant: 'filled' },
  wide: true,
};

export function AgentKeys(): ReactNode {
  const { id, agent, role, status } = useConnection();
  const mayAct = useSession().mayChange && status !== 'revoked';
  const pages = usePages(
    ['agent-keys', id, status],
    (cursor) => api.GET('/connections/{id}/keys', { params: { path: { id }, query: { cursor } } }),
    SLOW_MS,
  );
  const setStatus = (keyId: string, to: Exclude<Key['status'], 'expired'>): Promise<unknown> =>
    api.PATCH('/connections/{id}/keys/{keyId}', {
      params: { path: { id, keyId } },
      body: { status: to },
    });
  const toggle = useAction((key: Key) =>
    setStatus(key.id, key.status === 'active' ? 'disabled' : 'active'),
  );

  const add = (
    <DialogButton
      {...NEW_KEY}
      send={(fields) =>
        answer(api.POST('/connections/{id}/keys', { ...byId(id), body: readKeyOptions(fields) }))
      }
      outcome={({ key }) => <SetUp agent={agent} agentRole={role} agentKey={key} />}
    >
      <KeyFields />
    </DialogButton>
  );
  return (
    <Panel
      title="Keys"
      description="They share the connection's access and limits."
      actions={mayAct && add}
    >
      <KeyList
        pages={pages}
        barred={status === 'active' ? undefined : CONNECTION_STATUSES[status]}
        actions={(key) =>
          mayAct && (
            <>
              {key.status !== 'expired' && (
                <Button variant="default" size="xs" onClick={() => toggle.mutate(key)}>
                  {key.status === 'active' ? 'Disable' : 'Enable'}
                </Button>
              )}
              <RevokeKey hint={key.hint} send={() => setStatus(key.id, 'revoked')} />
            </>
          )
        }
      />
    </Panel>
  );
}

export function PersonalKeys(): ReactNode {
  const pages = usePages(
    ['personal-keys'],
    (cursor) => api.GET('/personal-keys', { params: { query: { cursor } } }),
    SLOW_MS,
  );
  const add = (
    <DialogButton
      {...NEW_KEY}
      send={(fields) =>
        answer(
          api.POST('/personal-keys', {
            body: { ...readKeyOptions(fields), guards: fields.checked('guards') },
          }),
        )
      }
      outcome={({ key }) => <ShownOnce label="Key" text={key} />}
    >
      <KeyFields />
      <Checkbox
        name="guards"
        label="Can loosen guards"
        description="For example: unprotect an environment, unlock a name, end a hold, or mark a value plain, which shows it in logs. An agent that finds this key could do the same."
      />
    </DialogButton>
  );
  return (
    <Panel
      title="Personal keys"
      description="For your scripts, in this organization. No key can manage members, agents or keys, or apply a plan."
      actions={add}
    >
      <KeyList
        pages={pages}
        actions={({ id, hint }) => (
          <RevokeKey hint={hint} send={() => api.DELETE('/personal-keys/{id}', byId(id))} />
        )}
      />
    </Panel>
  );
}
