import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { api } from '../api/client';
import { type Pages, usePages } from '../api/pages';
import type { operations } from '../api/schema';
import type { Incident } from '../api/types';
import { Name } from '../names/name';
import { paths } from '../paths';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { LinkRow } from '../ui/rows';
import { Status } from '../ui/status';
import { TextLink } from '../ui/text-link';
import { Ago } from '../ui/time';
import { INCIDENT_STATUSES, SOURCES } from './words';

type Filter = NonNullable<operations['list_incidents']['parameters']['query']>;

export const useIncidents = (filter: Filter): Pages<Incident> =>
  usePages(['incidents', filter], (cursor) =>
    api.GET('/incidents', { params: { query: { limit: 10, ...filter, cursor } } }),
  );

/** An app's incidents. Shows nothing until there is one. */
export function IncidentsPanel(filter: Filter & { appId: string }): ReactNode {
  const pages = useIncidents(filter);
  if (!pages.error && !pages.data?.length) return null;
  return (
    <Panel
      title="Incidents"
      actions={<TextLink to={paths.incidents({ app: filter.appId })}>All its incidents</TextLink>}
    >
      <Paged pages={pages} empty={null}>
        {(all) => all.map((incident) => <IncidentRow key={incident.id} incident={incident} />)}
      </Paged>
    </Panel>
  );
}

export function EscalatedBadge(): ReactNode {
  return <Badge c="var(--bad)">Escalated</Badge>;
}

export function IncidentRow({
  incident,
  namesApp,
}: {
  incident: Incident;
  namesApp?: boolean;
}): ReactNode {
  const { id, appId, appPath, title, source, detail, status, openedAt, escalation, acknowledged } =
    incident;
  return (
    <LinkRow
      to={paths.incident(id)}
      title={
        namesApp ? (
          <>
            {appPath ?? <Name id={appId} />}: {title}
          </>
        ) : (
          title
        )
      }
      badges={
        <>
          <Badge>{SOURCES[source]}</Badge>
          {escalation && <EscalatedBadge />}
        </>
      }
      detail={
        <>
          {detail}{' '}
          {acknowledged ? (
            <>
              Acknowledged <ByLine actor={acknowledged.by} />.
            </>
          ) : (
            escalation && status === 'open' && 'Nobody has acknowledged it.'
          )}
        </>
      }
      facts={
        <>
          <Status {...INCIDENT_STATUSES[status]} />
          <Ago time={openedAt} />
        </>
      }
    />
  );
}
