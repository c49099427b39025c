import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import type { Incident } from '../api/types';
import { Evidence } from '../diagnosis/evidence';
import { causeLabel } from '../diagnosis/finding';
import { Panel } from '../ui/panel';
import { Quote } from '../ui/quote';
import { Status } from '../ui/status';
import { Ago, fullTime } from '../ui/time';

interface Props {
  escalation: NonNullable<Incident['escalation']>;
}

export function EscalationPanel({
  escalation: { by, at, count, summary, pagedAt },
}: Props): ReactNode {
  return (
    <Panel
      title="Escalation"
      description={
        <>
          Escalated <ByLine actor={by} />, <Ago time={at} />.
          {count > 1 && ` This is the latest of ${count} escalations.`}
        </>
      }
      padded
    >
      <Stack gap="xs">
        {summary && <Quote label="The agent's own words" text={summary} />}
        {pagedAt ? (
          <Text c="dimmed" fz={13}>
            People were paged on {fullTime(pagedAt)}.
          </Text>
        ) : (
          <div>
            <Status tone="warn" label="Nobody was paged." />
            <Text c="dimmed" fz={13}>
              The agent had reached its limit of pages for one hour.
            </Text>
          </div>
        )}
      </Stack>
    </Panel>
  );
}

export function HandedDiagnosis({ escalation: { findings } }: Props): ReactNode {
  return (
    <Panel title="When the agent escalated" description="What Belay found then." padded>
      <Stack gap="sm">
        {!findings && <Text>Belay could not diagnose the app.</Text>}
        {findings?.length === 0 && <Text>Belay found no cause.</Text>}
        {findings?.map(({ cause, evidence, app }, index) => (
          <div key={index}>
            <Text fw={500}>{causeLabel(cause) + (app ? `: ${app}` : '')}</Text>
            <Evidence text={evidence} />
          </div>
        ))}
      </Stack>
    </Panel>
  );
}
