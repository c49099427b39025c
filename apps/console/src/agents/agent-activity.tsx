import { Group, Progress, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isEmpty } from '../access/grant-picker';
import { AuditList } from '../audit/audit-list';
import { JobList } from '../jobs/job-list';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { DANGER } from '../theme/theme';
import { Callout } from '../ui/callout';
import { count } from '../ui/count';
import { Panel } from '../ui/panel';
import { TextLink } from '../ui/text-link';
import { AgentEnvChanges } from './agent-env-changes';
import { useConnection } from './connections';
import { UndoAll } from './undo-all';

/** In the order that someone woken by a freeze needs: what can be undone, then all that was done. */
export function AgentActivity(): ReactNode {
  const { id, role, status, grant, limits, changesLastHour, rateLimitedLastHour } = useConnection();
  const used = Math.min(100, (100 * changesLastHour) / limits.changesPerHour);
  return (
    <>
      {status === 'active' && role !== 'caller' && isEmpty(grant) && (
        <Callout tone="busy" actions={<TextLink to="access">Give it access</TextLink>}>
          This agent sees no app yet.
        </Callout>
      )}
      <AgentEnvChanges connectionId={id} />
      <MayChange>
        <UndoAll connection={id} />
      </MayChange>
      <Panel title="Jobs">
        <JobList filter={{ connection: id, limit: 10 }} />
      </Panel>
      <SimpleGrid cols={2}>
        <Figure label="Changes, last hour" value={`${changesLastHour} of ${limits.changesPerHour}`}>
          <Progress
            value={used}
            size="sm"
            mt={6}
            color={used >= 80 ? DANGER : undefined}
            aria-label="Share of the change limit used"
          />
        </Figure>
        <Figure label="Rate-limited, last hour" value={count(rateLimitedLastHour, 'time')} />
      </SimpleGrid>
      <Panel
        title="Latest calls"
        actions={
          <Group>
            <TextLink to={paths.audit({ connection: id })}>All audit rows</TextLink>
            <TextLink to={paths.audit({ connection: id, outcome: 'refused' })}>Refusals</TextLink>
          </Group>
        }
      >
        <AuditList filter={{ connection: id, limit: 5 }} empty="No calls yet" />
      </Panel>
    </>
  );
}

function Figure({
  label,
  value,
  children,
}: {
  label: string;
  value: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <Panel padded>
      <Text c="dimmed" fz={13}>
        {label}
      </Text>
      <Text size="xl" fw={600}>
        {value}
      </Text>
      {children}
    </Panel>
  );
}
