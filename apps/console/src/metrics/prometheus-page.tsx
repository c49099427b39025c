import { SimpleGrid, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { answer, api, byId, nullIfMissing } from '../api/client';
import type { MetricsSettings } from '../api/types';
import { edited, EditForm } from '../forms/editing';
import { DialogButton } from '../forms/form-dialog';
import { HeaderFields, readHeader } from '../forms/header-fields';
import { announce } from '../forms/use-action';
import { environmentsOf, useProjects } from '../projects/projects';
import { Found } from '../session/found';
import { useSession } from '../session/session';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { QueryFields, readQueries } from './query-fields';

export function PrometheusPage(): ReactNode {
  const { id = '' } = useParams();
  const environment = environmentsOf(useProjects().data ?? []).find((each) => each.id === id);
  return (
    <Found
      what="environment"
      id={id}
      find={(headers) =>
        answer(api.GET('/environments/{id}/metrics', { ...byId(id), headers })).catch(nullIfMissing)
      }
    >
      {(settings) => (
        <Page
          narrow
          title={environment ? `Prometheus of ${environment.path}` : 'Prometheus'}
          parent={{ label: 'Projects', to: '/settings/projects' }}
          description="People and agents see an app's metrics from it. Agents cannot send their own queries."
        >
          <Panel padded>
            <SettingsForm id={id} settings={settings} />
          </Panel>
        </Page>
      )}
    </Found>
  );
}

function SettingsForm({ id, settings }: { id: string; settings: MetricsSettings }): ReactNode {
  const { url, headerName, queries } = settings;
  const { mayChange } = useSession();
  const remove = (
    <DialogButton
      label="Remove Prometheus"
      button={{ size: 'sm' }}
      title="Remove this Prometheus"
      submit="Remove Prometheus"
      danger
      send={() => api.DELETE('/environments/{id}/metrics', byId(id))}
    >
      <Text>
        Belay forgets its URL, its header and the named queries. The apps then have no metrics.
      </Text>
    </DialogButton>
  );
  return (
    <EditForm
      edits={edited(
        settings,
        () => answer(api.GET('/environments/{id}/metrics', byId(id))),
        (all) => all,
      )}
      submit="Save"
      readOnly={!mayChange}
      secondary={url && remove}
      send={(fields) =>
        api.PUT('/environments/{id}/metrics', {
          ...byId(id),
          body: {
            url: fields.text('url'),
            header: readHeader(fields, headerName),
            queries: readQueries(fields),
          },
        })
      }
      onDone={() => announce('Saved.')}
    >
      <TextInput
        name="url"
        type="url"
        label="URL"
        description={headerName && "If you change it, enter the header's value again."}
        placeholder="http://prometheus.monitoring:9090"
        defaultValue={url ?? ''}
        required
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <HeaderFields storedName={headerName} />
      </SimpleGrid>
      <QueryFields stored={queries} />
    </EditForm>
  );
}
