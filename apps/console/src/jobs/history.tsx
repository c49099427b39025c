import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { useApp } from '../apps/app-page';
import { ChoiceFilter, Filters, SearchFilter, useChoice, useFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { TabLinks } from '../ui/tab-links';
import { ActorFilter } from './actor-filter';
import { JobList } from './job-list';
import { JOB_KINDS, JOB_STATUSES } from './words';

export function HistoryPage(): ReactNode {
  return (
    <Page title="History" description="Every app's deployments and changes, as they happen.">
      <TabLinks tabs={{ Deployments: '.', Timeline: 'timeline' }} />
      <Outlet />
    </Page>
  );
}

export function DeploymentsTab(): ReactNode {
  return <FilteredJobs appId={useApp().id} />;
}

export function FilteredJobs({ appId }: { appId?: string }): ReactNode {
  const [search] = useFilter('search');
  const [actor] = useFilter('actor');
  const filter = {
    search,
    actor,
    kind: useChoice('kind', JOB_KINDS),
    status: useChoice('status', JOB_STATUSES),
  };
  return (
    <>
      <Filters>
        <SearchFilter label={`Search by ${appId ? '' : 'app, '}who, why, version or id`} />
        <ActorFilter />
        <ChoiceFilter name="kind" label="Kind" any="Any kind" options={JOB_KINDS} />
        <ChoiceFilter name="status" label="Result" any="Any result" options={JOB_STATUSES} />
      </Filters>
      <Panel>
        <JobList
          appId={appId}
          filter={filter}
          empty={Object.values(filter).some(Boolean) ? 'No job matches' : undefined}
        />
      </Panel>
    </>
  );
}
