import { Button, Code, Fieldset, Group, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MetricsSettings } from '../api/types';
import type { Fields } from '../forms/fields';
import { MayChange } from '../session/may-change';
import { Facts } from '../ui/facts';

type NamedQuery = MetricsSettings['queries'][number];

const MAX_QUERIES = 10;
const EXAMPLE = 'sum(rate(http_errors_total{namespace="$namespace",pod=~"$pods"}[$interval]))';

const PLACEHOLDERS = {
  $namespace: "The app's Kubernetes namespace.",
  $workload: 'The name of its workload.',
  $pods: "A regular expression for its pods' names.",
  $app: "The app's name in Belay.",
  $interval: 'The time window for a rate, such as 150s.',
};

export function QueryFields({ stored }: { stored: NamedQuery[] }): ReactNode {
  const [rows, setRows] = useState<{ key: number; of?: NamedQuery }[]>(() =>
    stored.map((of, key) => ({ key, of })),
  );
  return (
    <Stack gap="sm">
      <div>
        <Text fw={500}>Named queries</Text>
        <Text c="dimmed" fz={13}>
          Apps in Kubernetes get cpu, memory and restarts without one. Each query must hold $app, or
          $namespace with $workload or $pods, so that it is about one app.
        </Text>
      </div>
      <Code block style={{ whiteSpace: 'pre-wrap' }}>
        {EXAMPLE}
      </Code>
      <Facts of={PLACEHOLDERS} />
      {rows.map(({ key, of }, index) => (
        <Fieldset key={key} legend={`Query ${index + 1}`} miw={0}>
          <Stack gap="xs">
            <Group gap="xs" grow>
              <TextInput
                name="queryName"
                label="Name"
                placeholder="error rate"
                defaultValue={of?.name}
                maxLength={63}
                required
              />
              <TextInput
                name="unit"
                label="Unit"
                placeholder="Optional"
                defaultValue={of?.unit}
                maxLength={30}
              />
            </Group>
            <Textarea
              name="query"
              label="PromQL"
              defaultValue={of?.query}
              rows={2}
              resize="vertical"
              spellCheck={false}
              autoCapitalize="off"
              required
            />
            <MayChange>
              <Button
                variant="default"
                size="xs"
                ml="auto"
                onClick={() => setRows(rows.filter((row) => row.key !== key))}
              >
                Remove query
              </Button>
            </MayChange>
          </Stack>
        </Fieldset>
      ))}
      <MayChange>
        <Button
          variant="default"
          size="xs"
          mr="auto"
          leftSection={<Plus size={14} />}
          disabled={rows.length >= MAX_QUERIES}
          onClick={() => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1 }])}
        >
          Add query
        </Button>
      </MayChange>
    </Stack>
  );
}

export function readQueries(fields: Fields): NamedQuery[] {
  const [queries, units] = [fields.all('query'), fields.all('unit')];
  return fields.all('queryName').map((name, index) => ({
    name,
    query: queries[index] ?? '',
    unit: units[index]?.trim() || undefined,
  }));
}
