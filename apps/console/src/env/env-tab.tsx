import { Badge, Button, Checkbox, Code, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Braces } from 'lucide-react';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { EnvVars } from '../api/types';
import { useApp } from '../apps/app-page';
import { DialogButton } from '../forms/form-dialog';
import { NoteField } from '../forms/note-field';
import { useAction } from '../forms/use-action';
import { MayChange } from '../session/may-change';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { announceApplied } from './applied';
import { Databases } from './databases';
import { ImportButton } from './import-button';
import { PairFields, questionAbout, readPairs, SECRET_TEXT } from './pair-fields';
import { FromConfigMaps, PlainSuggestions } from './plain-values';
import { RecentChanges } from './recent-changes';
import { VariableRow } from './variable-row';
import { markVariable, namesSetIn } from './variables';

export function EnvTab(): ReactNode {
  const { id } = useApp();
  const query = useQuery({
    queryKey: ['env', id],
    queryFn: () => answer(api.GET('/apps/{id}/env', byId(id))),
  });
  return (
    <>
      <Panel
        title="Variables"
        description="Agents see names, never values. Revealing one is audited."
        actions={
          <MayChange>
            <LockButton appId={id} />
            <ImportButton appId={id} />
            <AddButton appId={id} />
          </MayChange>
        }
      >
        <Loaded query={query}>{(env) => <Variables appId={id} env={env} />}</Loaded>
      </Panel>
      {query.data && <FromConfigMaps appId={id} env={query.data} />}
      {query.data && <PlainSuggestions appId={id} env={query.data} />}
      <RecentChanges appId={id} />
      {query.data && <Databases appId={id} env={query.data} />}
    </>
  );
}

function Variables({ appId, env }: { appId: string; env: EnvVars }): ReactNode {
  const unset = env.lockedNames.filter((locked) => !env.items.some(({ name }) => name === locked));
  const unlock = useAction((name: string) => markVariable(appId, name, { locked: false }));
  if (env.items.length + unset.length === 0) {
    return (
      <Empty icon={Braces} title="No variables">
        Add some, or import a .env file.
      </Empty>
    );
  }
  return (
    <Rows>
      {env.items.map((variable) => (
        <VariableRow
          key={variable.name}
          appId={appId}
          variable={variable}
          envVersion={env.envVersion}
          lockedNames={env.lockedNames}
        />
      ))}
      {unset.map((name) => (
        <Row
          key={name}
          title={
            <>
              <Code>{name}</Code>
              <Badge>Locked</Badge>
            </>
          }
          detail="Not set"
          actions={
            <MayChange>
              <Button variant="default" size="xs" onClick={() => unlock.mutate(name)}>
                Unlock
              </Button>
            </MayChange>
          }
        />
      ))}
    </Rows>
  );
}

function AddButton({ appId }: { appId: string }): ReactNode {
  return (
    <DialogButton
      label="Add"
      button={{ variant: 'filled' }}
      title="Add variables"
      submit="Save"
      wide
      confirm={async (fields) => questionAbout(readPairs(fields), await namesSetIn(appId))}
      send={(fields) => {
        const locked = fields.checked('locked') || undefined;
        const set = readPairs(fields).map((pair) => ({ ...pair, locked }));
        return answer(
          api.PATCH('/apps/{id}/env', {
            ...byId(appId),
            body: { set, note: fields.optional('note') },
          }),
        );
      }}
      onDone={announceApplied}
    >
      <PairFields />
      <Checkbox name="locked" label="Lock against agents" />
      <NoteField />
    </DialogButton>
  );
}

function LockButton({ appId }: { appId: string }): ReactNode {
  return (
    <DialogButton
      label="Lock a name"
      title="Lock a name"
      submit="Lock"
      send={(fields) => markVariable(appId, fields.text('name').trim(), { locked: true })}
    >
      <Text>No agent can set or remove it, whether or not it is set today.</Text>
      <TextInput {...SECRET_TEXT} name="name" label="Name" required data-autofocus />
    </DialogButton>
  );
}
