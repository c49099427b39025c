import { Code } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Runtime } from '../api/types';
import { BillingPanel } from '../billing/app-billing';
import { DiagnosedStatus } from '../diagnosis/diagnosed-status';
import { AppDiagnosis } from '../diagnosis/diagnosis';
import { IncidentsPanel } from '../incidents/incidents';
import { JobList } from '../jobs/job-list';
import { LastFailure } from '../jobs/last-failure';
import { NameLink } from '../names/name';
import { OverridesPanel } from '../overrides/overrides';
import { Facts } from '../ui/facts';
import { Panel } from '../ui/panel';
import { fullTime } from '../ui/time';
import { useApp } from './app-page';
import { STATES } from './app-status';
import { OutdatedNotice } from './outdated-notice';

export function AppOverview(): ReactNode {
  const app = useApp();
  const running = app.state === 'running';
  return (
    <>
      <OutdatedNotice app={app} />
      {app.state === 'not_deployed' && <LastFailure app={app} />}
      <AppDiagnosis app={app} />
      <IncidentsPanel appId={app.id} status="open" />
      {app.runtime.kind === 'kubernetes' && <OverridesPanel appId={app.id} />}
      <Panel title="Details" padded>
        <Facts
          of={{
            State: app.gone ? 'Its workload is gone' : STATES[app.state].label,
            Health: running && !app.gone && <DiagnosedStatus app={app} />,
            Version: app.version && <Code>{app.version}</Code>,
            ...(app.preview && {
              'Preview of': <NameLink id={app.preview.parentId} />,
              Address: app.preview.address,
              Expires: fullTime(app.preview.expiresAt),
            }),
            ...runtimeFacts(app.runtime),
            Domains: app.domains.join(', '),
            Added: fullTime(app.createdAt),
          }}
        />
      </Panel>
      <BillingPanel app={app} />
      <Panel title="Latest deployments">
        <JobList appId={app.id} filter={{ limit: 5 }} />
      </Panel>
    </>
  );
}

function runtimeFacts(runtime: Runtime): Record<string, ReactNode> {
  switch (runtime.kind) {
    case 'process':
      return {
        Command: <Code>{runtime.command.join(' ')}</Code>,
        Repository: runtime.repository,
        Port: runtime.port,
        'Health check': runtime.healthPath,
      };
    case 'kubernetes':
      return {
        Cluster: runtime.cluster,
        Namespace: runtime.namespace,
        Workload: <Code>{runtime.workload}</Code>,
        Container: runtime.container,
      };
  }
}
