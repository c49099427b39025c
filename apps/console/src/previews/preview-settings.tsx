import { Checkbox, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { App, PreviewSettings } from '../api/types';
import { edited, EditForm } from '../forms/editing';
import { NumberField } from '../forms/number-field';
import { announce } from '../forms/use-action';
import { useSession } from '../session/session';
import { Panel } from '../ui/panel';

export function PreviewSettingsForm({
  app,
  settings,
}: {
  app: App;
  settings: PreviewSettings;
}): ReactNode {
  return (
    <Panel title="Preview settings" padded>
      <EditForm
        edits={edited(
          settings,
          () => answer(api.GET('/apps/{id}/preview-settings', byId(app.id))),
          ({ variables: _variables, ...rest }) => rest,
        )}
        submit="Save"
        readOnly={!useSession().mayChange}
        send={(fields) =>
          api.PATCH('/apps/{id}/preview-settings', {
            ...byId(app.id),
            body: {
              enabled: fields.checked('enabled'),
              limit: fields.number('limit'),
              lifetimeHours: fields.number('lifetimeHours'),
              baseUrl: fields.optional('baseUrl') ?? null,
            },
          })
        }
        onDone={() => announce('Saved.')}
      >
        <Checkbox
          name="enabled"
          label="Allow previews"
          description="Agents that may deploy can then make them too."
          defaultChecked={settings.enabled}
        />
        <SimpleGrid cols={2}>
          <NumberField
            name="limit"
            label="At most"
            defaultValue={settings.limit}
            min={1}
            max={100}
            allowDecimal={false}
            required
          />
          <NumberField
            name="lifetimeHours"
            label="Lifetime in hours"
            defaultValue={settings.lifetimeHours}
            min={0}
            max={168}
            required
          />
        </SimpleGrid>
        {app.runtime.kind === 'kubernetes' && (
          <TextInput
            name="baseUrl"
            label="Base URL"
            description="Each preview gets an Ingress for a subdomain of it. Without one, previews are reached within the cluster."
            placeholder="https://previews.example.com"
            defaultValue={settings.baseUrl ?? undefined}
            autoCapitalize="off"
          />
        )}
      </EditForm>
    </Panel>
  );
}
