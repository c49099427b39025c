import { Text } from '@mantine/core';
import { BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import { usePages } from '../api/pages';
import type { AlertSource } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { Prose } from '../names/prose';
import { MayChange } from '../session/may-change';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { Row } from '../ui/rows';
import { Ago } from '../ui/time';
import { AddAlertSource } from './add-alert-source';

export function AlertSourcesTab(): ReactNode {
  const pages = usePages(['alert-sources'], (cursor) =>
    api.GET('/alert-sources', { params: { query: { cursor } } }),
  );
  const empty = (
    <Empty icon={BellRing} title="No alert sources">
      Add one for each Alertmanager or Grafana that sends alerts to Belay.
    </Empty>
  );
  return (
    <Panel
      title="Alert sources"
      description="An alert that matches an app opens an incident for it."
      actions={
        <MayChange>
          <AddAlertSource />
        </MayChange>
      }
    >
      <Paged pages={pages} empty={empty}>
        {(sources) => sources.map((source) => <SourceRow key={source.id} source={source} />)}
      </Paged>
    </Panel>
  );
}

function SourceRow({ source }: { source: AlertSource }): ReactNode {
  const { id, name, environments, cluster, hint, lastHeardAt } = source;
  return (
    <Row
      title={name}
      detail={
        <>
          <div>
            For apps in <Prose>{environments?.join(', ') ?? 'all environments'}</Prose>
            {cluster && `, in the cluster ${cluster}`}.
          </div>
          Its key ends in {hint}.{' '}
          {lastHeardAt ? (
            <>
              Last heard <Ago time={lastHeardAt} />.
            </>
          ) : (
            'It has sent nothing yet.'
          )}
        </>
      }
      actions={
        <MayChange>
          <DialogButton
            label="Delete"
            title={`Delete ${name}`}
            submit="Delete"
            danger
            send={() => api.DELETE('/alert-sources/{id}', byId(id))}
          >
            <Text>
              Its key stops working at once, and its open incidents are closed as expired.
            </Text>
          </DialogButton>
        </MayChange>
      }
    />
  );
}
