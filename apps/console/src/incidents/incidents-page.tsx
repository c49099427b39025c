import { Button } from '@mantine/core';
import { Siren } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Outlet } from 'react-router';
import { Name } from '../names/name';
import { Empty } from '../ui/empty';
import { ChoiceFilter, Filters, useChoice, useFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { TabLinks } from '../ui/tab-links';
import { IncidentRow, useIncidents } from './incidents';
import { SOURCES } from './words';

const TABS = { Incidents: '.', 'Unmatched alerts': 'unmatched' };
const STATUSES = { open: 'Open', resolved: 'Resolved' };
const ESCALATED = { true: 'Escalated', false: 'Not escalated' };

export function IncidentsPage(): ReactNode {
  return (
    <Page title="Incidents" description="What went wrong, and who is working on it.">
      <TabLinks tabs={TABS} />
      <Outlet />
    </Page>
  );
}

export function FilteredIncidents(): ReactNode {
  const [appId] = useFilter('app');
  const filter = {
    appId,
    status: useChoice('status', STATUSES),
    source: useChoice('source', SOURCES),
    escalated: useChoice('escalated', ESCALATED),
  };
  const filtered = Object.values(filter).some(Boolean);
  const pages = useIncidents({ ...filter, limit: 20 });
  const empty = (
    <Empty icon={Siren} title={filtered ? 'No incident matches' : 'No incidents yet'}>
      An incident opens when a check fails, an alert fires, an app goes down, or an agent asks for
      help.
    </Empty>
  );
  return (
    <>
      <Filters>
        <ChoiceFilter name="status" label="Status" any="Any status" options={STATUSES} />
        <ChoiceFilter name="source" label="Source" any="Any source" options={SOURCES} />
        <ChoiceFilter
          name="escalated"
          label="Escalation"
          any="Escalated or not"
          options={ESCALATED}
        />
        {filtered && (
          <Button component={Link} to="/incidents" variant="default" flex="0 1 auto">
            Clear
          </Button>
        )}
      </Filters>
      <Panel title={appId && 'Incidents of one app'} description={appId && <Name id={appId} />}>
        <Paged pages={pages} empty={empty}>
          {(all) =>
            all.map((incident) => (
              <IncidentRow key={incident.id} incident={incident} namesApp={!appId} />
            ))
          }
        </Paged>
      </Panel>
    </>
  );
}
