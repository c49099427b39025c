import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Alert } from '../api/types';
import { Facts } from '../ui/facts';
import { Panel } from '../ui/panel';
import { Quote } from '../ui/quote';
import { Labels } from './labels';

/** Whoever can fire an alert chooses its words, so not even its runbook becomes a link. */
export function AlertPanel({ alert }: { alert: Alert }): ReactNode {
  const { source, severity, summary, description, runbook, labels } = alert;
  return (
    <Panel
      title="Alert"
      description={`These words came from ${source.name}. Belay has not checked them.`}
      padded
    >
      <Stack gap="sm">
        {summary && <Quote label="Summary" text={summary} />}
        {description && <Quote label="Description" text={description} />}
        <Facts of={{ Severity: severity, Runbook: runbook }} />
        <Labels of={labels} />
      </Stack>
    </Panel>
  );
}
