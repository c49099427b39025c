import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { agentName } from '../actors/by-line';
import { api, byId } from '../api/client';
import type { Connection } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { announce, useAction } from '../forms/use-action';
import { OwnPasswordField } from '../session/own-password-field';

interface Props {
  connection: Connection;
}

export function LiftFreeze({ connection: { id, agent, name } }: Props): ReactNode {
  return (
    <DialogButton
      label="Lift freeze"
      button={{ variant: 'filled', size: 'sm' }}
      title="Lift the freeze"
      submit="Lift freeze"
      send={(fields) =>
        api.POST('/connections/{id}/lift-freeze', {
          ...byId(id),
          body: { password: fields.text('password') },
        })
      }
      onDone={() => announce('The freeze is lifted.')}
    >
      <Text>
        {agentName(agent, name)} can act again, and its count of changes starts from zero.
      </Text>
      <OwnPasswordField />
    </DialogButton>
  );
}

export function SuspendOrResume({ connection: { id, status } }: Props): ReactNode {
  const suspended = status === 'suspended';
  const toggle = useAction(() =>
    api.POST(suspended ? '/connections/{id}/resume' : '/connections/{id}/suspend', byId(id)),
  );
  return (
    <Button variant="default" size="xs" loading={toggle.isPending} onClick={() => toggle.mutate()}>
      {suspended ? 'Resume' : 'Suspend'}
    </Button>
  );
}

export function Revoke({ connection: { id, agent, name } }: Props): ReactNode {
  return (
    <DialogButton
      label="Revoke"
      title="Revoke this connection"
      submit="Revoke"
      danger
      send={() => api.POST('/connections/{id}/revoke', byId(id))}
    >
      <Text>
        {agentName(agent, name)} loses its access at once, with all its keys. This cannot be undone.
        Jobs that were already accepted run to their end.
      </Text>
    </DialogButton>
  );
}
