import { Group, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { answer, api, byId } from '../api/client';
import type { App } from '../api/types';
import { BillingSettings } from '../billing/app-billing';
import { BuildArguments } from '../deploys/build-arguments';
import { EditForm } from '../forms/editing';
import { DialogButton } from '../forms/form-dialog';
import { announce } from '../forms/use-action';
import { paths } from '../paths';
import { useSession } from '../session/session';
import { Panel } from '../ui/panel';
import { useApp } from './app-page';
import { AppsPicker } from './apps-picker';
import { editedApp } from './find-app';
import { OutdatedNotice } from './outdated-notice';
import { readRuntime, RuntimeFields } from './runtime-fields';

export function AppSettings(): ReactNode {
  const app = useApp();
  const { mayChange } = useSession();
  return (
    <>
      <Panel title="General" padded>
        <EditForm
          edits={editedApp(app, ({ name, domains }) => [name, domains])}
          submit="Save"
          readOnly={!mayChange}
          send={(fields) => {
            const domains = fields.list('domains');
            // The list also holds those found in the cluster, which a mere renaming must not pin.
            const isEdited = domains.join() !== app.domains.join();
            return api.PATCH('/apps/{id}', {
              ...byId(app.id),
              body: { name: fields.text('name'), domains: isEdited ? domains : undefined },
            });
          }}
          onDone={() => announce('Saved.')}
        >
          <TextInput name="name" label="Name" defaultValue={app.name} maxLength={63} required />
          <TextInput
            name="domains"
            label="Domains"
            description="Between commas. Agents can read them."
            placeholder="shop.example.com"
            defaultValue={app.domains.join(', ')}
            autoCapitalize="off"
          />
        </EditForm>
      </Panel>
      <Panel title="Runtime" description="A change holds from the app's next job." padded>
        <EditForm
          edits={editedApp(app, ({ runtime }) => runtime)}
          submit="Save"
          readOnly={!mayChange}
          send={(fields) =>
            api.PATCH('/apps/{id}', {
              ...byId(app.id),
              body: { runtime: readRuntime(fields, app.runtime) },
            })
          }
          onDone={() => announce('Saved. It holds from the next job.')}
        >
          <RuntimeFields of={app.runtime} />
        </EditForm>
      </Panel>
      <OutdatedNotice app={app} />
      {app.runtime.kind === 'process' && app.runtime.build && <BuildArguments appId={app.id} />}
      <DependsOn app={app} />
      <BillingSettings app={app} />
      {mayChange && <DeleteApp app={app} />}
    </>
  );
}

function DependsOn({ app }: { app: App }): ReactNode {
  return (
    <Panel
      title="Depends on"
      description="A diagnosis follows these, beside the Services that the app's settings name."
      padded
    >
      <EditForm
        edits={editedApp(app, ({ dependsOn }) => dependsOn)}
        submit="Save"
        readOnly={!useSession().mayChange}
        send={(fields) =>
          api.PATCH('/apps/{id}', { ...byId(app.id), body: { dependsOn: fields.all('dependsOn') } })
        }
        onDone={() => announce('Saved.')}
      >
        <DependsOnField stored={app.dependsOn} />
      </EditForm>
    </Panel>
  );
}

function DependsOnField({ stored }: { stored: string[] }): ReactNode {
  const [ids, setIds] = useState(stored);
  return (
    <>
      <AppsPicker value={ids} onChange={setIds} />
      {ids.map((id) => (
        <input key={id} type="hidden" name="dependsOn" value={id} />
      ))}
    </>
  );
}

function DeleteApp({ app }: { app: App }): ReactNode {
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  return (
    <Panel title="Delete this app" padded>
      <Group justify="space-between">
        <Text>Its env vars are deleted for good. Its history stays.</Text>
        <DialogButton
          label="Delete app"
          title={`Delete ${app.name}`}
          submit="Delete app"
          danger
          incomplete={typed !== app.name}
          send={() => answer(api.DELETE('/apps/{id}', byId(app.id)))}
          onDone={({ job }) => void navigate(paths.job({ appId: app.id, id: job.id }))}
        >
          <Text>This cannot be undone.</Text>
          <TextInput
            label={`Type ${app.name} to confirm`}
            value={typed}
            onChange={({ currentTarget }) => setTyped(currentTarget.value)}
            autoCapitalize="off"
            data-autofocus
          />
        </DialogButton>
      </Group>
    </Panel>
  );
}
