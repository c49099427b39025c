import { Code } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { ByLine } from '../actors/by-line';
import { AlertPanel } from '../alerts/alert-panel';
import { answer, api, byId, nullIfMissing } from '../api/client';
import type { Incident } from '../api/types';
import { ChangeRow } from '../env/change-row';
import { JobRow } from '../jobs/job-row';
import { paths } from '../paths';
import { Found } from '../session/found';
import { MayChange } from '../session/may-change';
import { Facts } from '../ui/facts';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { Rows } from '../ui/rows';
import { Status } from '../ui/status';
import { Ago, fullTime } from '../ui/time';
import { AnswerPanel } from './answer';
import { EscalationPanel, HandedDiagnosis } from './escalation';
import { IncidentActions } from './incident-actions';
import { IncidentTimeline } from './incident-timeline';
import { EscalatedBadge } from './incidents';
import { LiveDiagnosis } from './live-diagnosis';
import { INCIDENT_STATUSES, SOURCES, whyClosed } from './words';

export function IncidentPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Found
      what="incident"
      id={id}
      find={(headers) =>
        answer(api.GET('/incidents/{id}', { ...byId(id), headers })).catch(nullIfMissing)
      }
    >
      {(incident) => <Details incident={incident} />}
    </Found>
  );
}

function Details({ incident }: { incident: Incident }): ReactNode {
  const { appId, appPath, title, status, alert, escalation, acknowledged, changes } = incident;
  const about = (
    <>
      {status === 'open' && <LiveDiagnosis incident={incident} />}
      {alert && <AlertPanel alert={alert} />}
      <IncidentFacts incident={incident} />
    </>
  );
  return (
    <Page
      narrow
      title={title}
      parent={appPath ? { label: appPath, to: paths.app(appId) } : undefined}
      status={
        <>
          <Status {...INCIDENT_STATUSES[status]} />
          {escalation && <EscalatedBadge />}
        </>
      }
      description={
        <>
          {incident.detail}{' '}
          {acknowledged && (
            <>
              Acknowledged <ByLine actor={acknowledged.by} />, <Ago time={acknowledged.at} />.
            </>
          )}
        </>
      }
      actions={
        status === 'open' && (
          <MayChange>
            <IncidentActions incident={incident} />
          </MayChange>
        )
      }
    >
      {/* A person who is paged must see the question and the answer box without scrolling. */}
      {escalation ? <EscalationPanel escalation={escalation} /> : about}
      <AnswerPanel incident={incident} />
      {escalation && (
        <>
          {about}
          <HandedDiagnosis escalation={escalation} />
        </>
      )}
      <IncidentTimeline incident={incident} />
      {changes.jobs.length > 0 && (
        <Panel title="Jobs just before">
          <Rows>
            {changes.jobs.map((job) => (
              <JobRow key={job.id} job={job} />
            ))}
          </Rows>
        </Panel>
      )}
      {appPath && changes.env.length > 0 && (
        <Panel title="Env changes just before">
          <Rows>
            {changes.env.map((change) => (
              <ChangeRow key={change.envVersion} appId={appId} change={change} />
            ))}
          </Rows>
        </Panel>
      )}
    </Page>
  );
}

function IncidentFacts({ incident }: { incident: Incident }): ReactNode {
  const { source, check, failingSince, openedAt, resolvedAt } = incident;
  return (
    <Panel title="Details" padded>
      <Facts
        of={{
          Source: SOURCES[source],
          URL: check && <Code>{check.url}</Code>,
          Query: check?.query && <Code>{check.query}</Code>,
          'Failing since': source !== 'agent' && fullTime(failingSince),
          Opened: fullTime(openedAt),
          Closed: resolvedAt && `${fullTime(resolvedAt)}: ${whyClosed(incident)}`,
        }}
      />
    </Panel>
  );
}
