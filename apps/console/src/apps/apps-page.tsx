import type { ReactNode } from 'react';
import { environmentsOf, useProjects } from '../projects/projects';
import { ChoiceFilter, Filters, SearchFilter, useChoice, useFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { AddAppButton, AppList } from './app-list';
import { STATES } from './app-status';

export function AppsPage(): ReactNode {
  const [search] = useFilter('search');
  const [environmentId] = useFilter('environment');
  const state = useChoice('state', STATES);
  const [unwell] = useFilter('unwell');
  const [troubled] = useFilter('troubled');
  const environments = environmentsOf(useProjects().data ?? []);
  return (
    <Page title="Apps" actions={<AddAppButton />}>
      <Filters>
        <SearchFilter label="Search apps" />
        <ChoiceFilter
          name="environment"
          label="Environment"
          any="All environments"
          options={Object.fromEntries(environments.map(({ id, path }) => [id, path]))}
        />
        <ChoiceFilter name="state" label="State" any="Any state" options={STATES} />
        <ChoiceFilter
          name="unwell"
          label="Health"
          any="Any health"
          options={{ true: 'Down or degraded' }}
        />
        <ChoiceFilter
          name="troubled"
          label="Findings"
          any="With or without findings"
          options={{ true: 'With a finding' }}
        />
      </Filters>
      <Panel>
        <AppList filter={{ search, environmentId, state, unwell, troubled }} />
      </Panel>
    </Page>
  );
}
