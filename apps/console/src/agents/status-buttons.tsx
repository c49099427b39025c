import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { agentName } from '../actors/by-line';
import { api, byId } from '../api/client';
import type { Connection } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { useAction } from '../forms/use-action';
import { ConfirmButton } from '../session/confirm-button';

interface Props {
  connection: Connection;
}

export function LiftFreeze({ connection: { id, agent, name } }: Props): ReactNode {
  return (
    <ConfirmButton
      action={{ kind: 'lift-freeze', id }}
      label="Lift freeze"
      button={{ variant: 'filled', size: 'sm' }}
      title="Lift the freeze"
    >
      <Text>
        {agentName(agent, name)} can act again, and its count of changes starts from zero.
      </Text>
    </ConfirmButton>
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
