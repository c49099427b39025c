import { SimpleGrid, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { GrantPicker } from '../access/grant-picker';
import { OperateSwitch } from '../access/operate-switch';
import { RolePicker } from '../access/role-picker';
import { answer, api, byId } from '../api/client';
import type { Connection } from '../api/types';
import { edited, EditForm } from '../forms/editing';
import type { Fields } from '../forms/fields';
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

const load = (id: string) => (): Promise<Connection> =>
  answer(api.GET('/connections/{id}', byId(id)));

export function AgentAccess(): ReactNode {
  const connection = useConnection();
  const { id, limits, status } = connection;
  const readOnly = !useSession().mayChange || status === 'revoked';
  return (
    <>
      <Panel
        title="Role and apps"
        description="No role can read a secret, run a command or widen its own access."
        padded
      >
        <AccessForm readOnly={readOnly} />
      </Panel>
      <Panel
        title="Limits"
        description="Too many changes freeze the connection. The other limits only slow it."
        padded
      >
        <EditForm
          edits={edited(connection, load(id), (each) => each.limits)}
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
        </EditForm>
      </Panel>
    </>
  );
}

function AccessForm({ readOnly }: { readOnly: boolean }): ReactNode {
  const connection = useConnection();
  return (
    <EditForm
      edits={edited(connection, load(connection.id), ({ name, role, grant }) => [
        name,
        role,
        grant,
      ])}
      submit="Save access"
      readOnly={readOnly}
      send={(fields) =>
        api.PATCH('/connections/{id}', {
          ...byId(connection.id),
          body: { name: fields.text('name'), ...readAccess(fields) },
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
      <AccessFields of={connection} />
    </EditForm>
  );
}

type Access = Pick<Connection, 'role' | 'grant'>;

function AccessFields({ of: connection }: { of: Connection }): ReactNode {
  const [role, setRole] = useState(connection.role);
  const [grant, setGrant] = useState(connection.grant);
  return (
    <>
      {connection.oauth?.operateRequested && (
        <OperateSwitch role={role} onChange={setRole} requested />
      )}
      <RolePicker value={role} onChange={setRole} oauth={connection.oauth} />
      {role === 'caller' ? (
        <ModelPicker value={grant} onChange={setGrant} />
      ) : (
        <GrantPicker value={grant} onChange={setGrant} />
      )}
      <input type="hidden" name="access" value={JSON.stringify({ role, grant } satisfies Access)} />
    </>
  );
}

const readAccess = (fields: Fields): Access => JSON.parse(fields.text('access')) as Access;
