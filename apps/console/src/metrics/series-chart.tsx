import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AppMetrics } from '../api/types';
import { Callout } from '../ui/callout';
import { Panel } from '../ui/panel';
import classes from './series-chart.module.css';

type Series = AppMetrics['series'][number];

const BYTE_UNITS = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB'];

const digits = new Intl.NumberFormat(undefined, { maximumSignificantDigits: 4 });
const clock = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

function amount(value: number, unit?: string): string {
  if (unit !== 'bytes') return `${digits.format(value)} ${unit ?? ''}`.trim();
  const power = Math.max(
    0,
    BYTE_UNITS.findLastIndex((_, each) => Math.abs(value) >= 1024 ** each),
  );
  return `${digits.format(value / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

/** In a box of 100 by 100 that holds zero. The line breaks where there is no data. */
function lineOf(values: Series['values'], known: number[]): string {
  const [bottom, top] = [Math.min(0, ...known), Math.max(0, ...known)];
  const parts = values.map((value, index) => {
    if (value === null) return '';
    const x = (100 * index) / Math.max(1, values.length - 1);
    const y = 100 - (100 * (value - bottom)) / (top - bottom || 1);
    // A line of no length shows as a dot, so that a value between two gaps can be seen.
    return typeof values[index - 1] === 'number' ? `L${x} ${y}` : `M${x} ${y}h0`;
  });
  return parts.join('');
}

export function SeriesChart({
  series,
  metrics,
}: {
  series: Series;
  metrics: AppMetrics;
}): ReactNode {
  const { name, unit, values, problem } = series;
  const known = values.filter((value) => value !== null);
  const latest = known.at(-1);
  if (latest === undefined) {
    return (
      <Panel title={name} padded>
        <Callout tone="warn">
          {problem ?? 'The query has no data.'} This does not mean that the app is healthy.
        </Callout>
      </Panel>
    );
  }
  const timeAt = (index: number): string =>
    clock.format(Date.parse(metrics.from) + index * metrics.stepSeconds * 1000);
  const highest = Math.max(...known);
  const [from, until] = [timeAt(0), timeAt(values.length - 1)];
  const latestAt = values.at(-1) === null ? ` (${timeAt(values.lastIndexOf(latest))})` : '';
  return (
    <Panel title={name} padded>
      <Stack gap={6}>
        <Group justify="space-between" gap="2px 16px" mb={6}>
          <Text fw={500}>
            Latest: {amount(latest, unit)}
            {latestAt}
          </Text>
          <Text c="dimmed">Highest: {amount(highest, unit)}</Text>
        </Group>
        <svg
          className={classes.chart}
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={`${name} from ${from} to ${until}. It was highest on ${timeAt(values.indexOf(highest))}.`}
        >
          <path d={lineOf(values, known)} />
        </svg>
        <Group justify="space-between" c="dimmed">
          <Text size="xs">{from}</Text>
          <Text size="xs">{until}</Text>
        </Group>
      </Stack>
    </Panel>
  );
}
