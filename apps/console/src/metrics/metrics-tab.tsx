import { Button, Group, NativeSelect, SimpleGrid } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { ChartLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { answer, api, Refused } from '../api/client';
import { SLOW_MS } from '../api/query-client';
import type { AppMetrics } from '../api/types';
import { useApp } from '../apps/app-page';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { Empty } from '../ui/empty';
import { useChoice, useFilter } from '../ui/filters';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { TextLink } from '../ui/text-link';
import { SeriesChart } from './series-chart';

const SPANS = {
  '15m': 'Last 15 minutes',
  '1h': 'Last hour',
  '6h': 'Last 6 hours',
  '1d': 'Last day',
  '7d': 'Last 7 days',
};

function nullIfOff(error: unknown): null {
  if (error instanceof Refused && error.problem.reason === 'metrics-off') return null;
  throw error;
}

export function MetricsTab(): ReactNode {
  const { id, environmentId } = useApp();
  const since = useChoice('since', SPANS) ?? '1h';
  const [, setSince] = useFilter('since');
  const query = useQuery({
    queryKey: ['metrics', id, since],
    queryFn: () =>
      answer(api.GET('/apps/{id}/metrics', { params: { path: { id }, query: { since } } })).catch(
        nullIfOff,
      ),
    // Each round sends every query to Prometheus.
    refetchInterval: SLOW_MS,
  });
  const settings = paths.prometheus(environmentId);
  return (
    <>
      {query.data !== null && (
        <Group justify="space-between">
          <NativeSelect
            aria-label="Span"
            data={Object.entries(SPANS).map(([value, label]) => ({ value, label }))}
            value={since}
            onChange={({ currentTarget }) => setSince(currentTarget.value)}
          />
          <TextLink to={settings}>Prometheus settings</TextLink>
        </Group>
      )}
      <Loaded query={query} key={since}>
        {(metrics) => (metrics ? <Charts metrics={metrics} /> : <Off settings={settings} />)}
      </Loaded>
    </>
  );
}

function Off({ settings }: { settings: string }): ReactNode {
  const setUp = (
    <MayChange>
      <Button component={Link} to={settings} size="xs">
        Set up Prometheus
      </Button>
    </MayChange>
  );
  return (
    <Panel>
      <Empty icon={ChartLine} title="This environment has no Prometheus" action={setUp}>
        When an owner or an admin sets one up, people and agents can see this app&apos;s metrics.
      </Empty>
    </Panel>
  );
}

function Charts({ metrics }: { metrics: AppMetrics }): ReactNode {
  if (metrics.series.length === 0) {
    return (
      <Panel>
        <Empty icon={ChartLine} title="No query applies to this app">
          An app outside Kubernetes needs a named query that uses $app. Add one in the Prometheus
          settings.
        </Empty>
      </Panel>
    );
  }
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      {metrics.series.map((series) => (
        <SeriesChart key={series.name} series={series} metrics={metrics} />
      ))}
    </SimpleGrid>
  );
}
