import { SimpleGrid, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { GrantPicker } from '../access/grant-picker';
import { OperateSwitch } from '../access/operate-switch';
import { RolePicker } from '../access/role-picker';
import { api, byId } from '../api/client';
import type { Connection } from '../api/types';
import { Form } from '../forms/form';
import { NumberField } from '../forms/number-field';
import { announce } from '../forms/use-action';
import { ModelPicker } from '../models/model-picker';
import { useSession } from '../session/session';
import { Panel } from '../ui/panel';
import { useConnection } from './connections';

const LIMITS: [keyof Connection['limits'], string][] = [
  ['changesPerHour', 'Changes an hour'],
  ['callsPerMinute', 'Calls a minute'],
  ['readsPerMinute', 'Reads a minute'],
  ['readBurst', 'Read burst'],
  ['writesPerMinute', 'Writes a minute'],
  ['writeBurst', 'Write burst'],
];

const saved = (): void => announce("Saved. It holds from the agent's next call.");

export function AgentAccess(): ReactNode {
  const { id, name, role, grant, limits, status } = useConnection();
  const readOnly = !useSession().mayChange || status === 'revoked';
  // The keys start a form afresh when someone else changes it, so that saving never undoes that unseen.
  return (
    <>
      <Panel
        title="Role and apps"
        description="No role can read a secret, run a command or widen its own access."
        padded
      >
        <AccessForm key={JSON.stringify([name, role, grant])} readOnly={readOnly} />
      </Panel>
      <Panel
        title="Limits"
        description="Too many changes freeze the connection. The other limits only slow it."
        padded
      >
        <Form
          key={JSON.stringify(limits)}
          submit="Save limits"
          readOnly={readOnly}
          send={(fields) =>
            api.PATCH('/connections/{id}', {
              ...byId(id),
              body: {
                limits: Object.fromEntries(LIMITS.map(([limit]) => [limit, fields.number(limit)])),
              },
            })
          }
          onDone={saved}
        >
          <SimpleGrid cols={2}>
            {LIMITS.map(([limit, label]) => (
              <NumberField
                key={limit}
                name={limit}
                label={label}
                defaultValue={limits[limit]}
                min={1}
                allowDecimal={false}
                required
              />
            ))}
          </SimpleGrid>
        </Form>
      </Panel>
    </>
  );
}

function AccessForm({ readOnly }: { readOnly: boolean }): ReactNode {
  const connection = useConnection();
  const [role, setRole] = useState(connection.role);
  const [grant, setGrant] = useState(connection.grant);
  return (
    <Form
      submit="Save access"
      readOnly={readOnly}
      send={(fields) =>
        api.PATCH('/connections/{id}', {
          ...byId(connection.id),
          body: { name: fields.text('name'), role, grant },
        })
      }
      onDone={saved}
    >
      <TextInput
        name="name"
        label="Connection name"
        defaultValue={connection.name}
        maxLength={100}
        required
      />
      {connection.oauth?.operateRequested && (
        <OperateSwitch role={role} onChange={setRole} requested />
      )}
      <RolePicker value={role} onChange={setRole} oauth={connection.oauth} />
      {role === 'caller' ? (
        <ModelPicker value={grant} onChange={setGrant} />
      ) : (
        <GrantPicker value={grant} onChange={setGrant} />
      )}
    </Form>
  );
}
