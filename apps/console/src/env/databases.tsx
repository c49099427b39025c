import { Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { answer, api } from '../api/client';
import type { EnvVars } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { MayChange } from '../session/may-change';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { announceApplied } from './applied';
import { PairFields, questionAbout, readPairs } from './pair-fields';
import { namesSetIn } from './variables';

export function Databases({
  appId: id,
  env: { items },
}: {
  appId: string;
  env: EnvVars;
}): ReactNode {
  const names = [...new Set(items.flatMap(({ database }) => database ?? []))];
  const attach = (
    <DialogButton
      label="Attach"
      title="Attach a database"
      submit="Attach"
      wide
      confirm={async (fields) => {
        const name = fields.text('name').trim();
        const question = questionAbout(readPairs(fields), await namesSetIn(id));
        return names.includes(name)
          ? `${name} is attached already. These variables will replace all that it brings. ${question ?? 'Go on?'}`
          : question;
      }}
      send={(fields) =>
        answer(
          api.PUT('/apps/{id}/databases/{name}', {
            params: { path: { id, name: fields.text('name') } },
            body: { variables: readPairs(fields) },
          }),
        )
      }
      onDone={announceApplied}
    >
      <TextInput
        name="name"
        label="Database name"
        placeholder="orders-db"
        maxLength={63}
        required
        data-autofocus
      />
      <PairFields />
    </DialogButton>
  );
  return (
    <Panel
      title="Databases"
      description="No agent can change the variables that a database brings."
      actions={<MayChange>{attach}</MayChange>}
    >
      {names.length === 0 ? (
        <Text c="dimmed" p="md">
          None is attached.
        </Text>
      ) : (
        <Rows>
          {names.map((name) => (
            <Row
              key={name}
              title={name}
              detail={items.flatMap((item) => (item.database === name ? item.name : [])).join(', ')}
              actions={
                <MayChange>
                  <DialogButton
                    label="Detach"
                    title={`Detach ${name}`}
                    submit="Detach"
                    danger
                    send={() =>
                      answer(
                        api.DELETE('/apps/{id}/databases/{name}', {
                          params: { path: { id, name } },
                        }),
                      )
                    }
                    onDone={announceApplied}
                  >
                    <Text>
                      Its variables are removed from the app. The database itself is not touched.
                    </Text>
                  </DialogButton>
                </MayChange>
              }
            />
          ))}
        </Rows>
      )}
    </Panel>
  );
}
