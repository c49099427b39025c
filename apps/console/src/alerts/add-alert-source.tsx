import { Autocomplete, MultiSelect, Stack, Tabs, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useClusters } from '../add-app/clusters';
import { answer, api } from '../api/client';
import { PICKER } from '../apps/apps-picker';
import { DialogButton } from '../forms/form-dialog';
import { environmentsOf, useProjects } from '../projects/projects';
import { Snippet } from '../ui/code-block';
import { ShownOnce } from '../ui/shown-once';

export function AddAlertSource(): ReactNode {
  return (
    <DialogButton
      label="Add alert source"
      button={{ variant: 'filled' }}
      title="Add an alert source"
      submit="Add alert source"
      wide
      send={(fields) => {
        const environments = fields.list('environments');
        const body = {
          name: fields.text('name'),
          environments: environments.length > 0 ? environments : undefined,
          cluster: fields.optional('cluster'),
        };
        return answer(api.POST('/alert-sources', { body }));
      }}
      outcome={({ key, url, receiver }) => <SetUp sourceKey={key} url={url} receiver={receiver} />}
    >
      <SourceFields />
    </DialogButton>
  );
}

function SourceFields(): ReactNode {
  const { data: projects = [], error } = useProjects();
  const { data: clusters } = useClusters();
  return (
    <>
      <TextInput
        name="name"
        label="Name"
        placeholder="Alertmanager"
        maxLength={100}
        required
        data-autofocus
      />
      <MultiSelect
        {...PICKER}
        name="environments"
        label="Environments"
        description="Its alerts match only apps in these. Leave it empty for all."
        error={error?.message}
        data={environmentsOf(projects).map(({ id, path }) => ({ value: id, label: path }))}
      />
      <Autocomplete
        name="cluster"
        label="Cluster"
        description="Its alerts match only apps in this cluster. Leave it empty for all."
        data={clusters?.items.map(({ name }) => name)}
        maxLength={253}
      />
    </>
  );
}

function SetUp({
  sourceKey,
  url,
  receiver,
}: Record<'sourceKey' | 'url' | 'receiver', string>): ReactNode {
  return (
    <>
      <ShownOnce label="Key" text={sourceKey} />
      <Tabs defaultValue="alertmanager" keepMounted={false}>
        <Tabs.List aria-label="Sender">
          <Tabs.Tab value="alertmanager">Alertmanager</Tabs.Tab>
          <Tabs.Tab value="grafana">Grafana</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="alertmanager" pt="sm">
          <Stack gap="sm">
            <Text>
              Add this receiver to Alertmanager&apos;s configuration, and add a route that sends
              alerts to it. It holds the key.
            </Text>
            <Snippet label="Receiver" text={receiver} />
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="grafana" pt="sm">
          <Stack gap="sm">
            <Text>
              Add a contact point of the type Webhook, with this URL. In its optional settings, set
              the authorization scheme to Bearer, and enter the key as the credentials.
            </Text>
            <Snippet label="URL" text={url} />
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </>
  );
}
