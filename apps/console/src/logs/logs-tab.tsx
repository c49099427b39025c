import { Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { answer, api } from '../api/client';
import { useApp } from '../apps/app-page';
import { instanceName } from '../instances/instance-name';
import { LogText } from '../ui/code-block';
import { Empty } from '../ui/empty';
import { ChoiceFilter, Filters, SearchFilter, useFilter } from '../ui/filters';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';

const AGES = { '15m': 'Last 15 minutes', '1h': 'Last hour', '1d': 'Last day' };

export function LogsTab(): ReactNode {
  const { id } = useApp();
  const [search] = useFilter('search');
  const [since] = useFilter('since');
  const [previous] = useFilter('previous');
  const [instance] = useFilter('instance');
  const filter = { search, since, previous, instance, lines: 1000 };
  const query = useQuery({
    queryKey: ['logs', id, filter],
    queryFn: () => answer(api.GET('/apps/{id}/logs', { params: { path: { id }, query: filter } })),
    placeholderData: keepPreviousData,
  });
  // One that the address names may have gone since.
  const names = [...(query.data?.instances ?? []), ...(instance ? [instance] : [])];
  const instances = {
    ...Object.fromEntries(names.map((name) => [name, instanceName(name)])),
    all: 'All instances',
  };

  return (
    <>
      <Filters>
        <SearchFilter label="Search the logs" />
        {(names.length > 1 || instance) && (
          <ChoiceFilter name="instance" label="Instance" any="Any instance" options={instances} />
        )}
        <ChoiceFilter name="since" label="Since" any="Any time" options={AGES} />
        <ChoiceFilter
          name="previous"
          label="Run"
          any="This run"
          options={{ true: 'The run before' }}
        />
      </Filters>
      <Panel padded>
        <Loaded query={query}>
          {({ logs, cut, instance: source }) =>
            logs ? (
              <>
                <LogText label="Logs" text={logs} maxHeight="62vh" />
                <Text size="xs" c="dimmed" mt="xs">
                  Secrets are masked.
                  {source &&
                    ` Source: ${source === 'all' ? 'all instances' : instanceName(source)}.`}
                  {cut && ' Earlier lines are left out.'}
                </Text>
              </>
            ) : (
              <Empty icon={ScrollText} title={search ? 'No line matches' : 'No logs'}>
                New lines show here as the app writes them.
              </Empty>
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
