import { Badge, Button, Text } from '@mantine/core';
import { Bot, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { ROLES } from '../access/role-picker';
import type { Connection } from '../api/types';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { count } from '../ui/count';
import { Empty } from '../ui/empty';
import { ChoiceFilter, Filters, SearchFilter, useFilter } from '../ui/filters';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { LinkRow, Rows } from '../ui/rows';
import { AgentStatus } from './agent-status';
import { CONNECTION_STATUSES, useConnections } from './connections';

const URGENCY: Record<Connection['status'], number> = {
  frozen: 0,
  suspended: 1,
  active: 2,
  revoked: 3,
};

export function ConnectButton(): ReactNode {
  return (
    <MayChange>
      <Button component={Link} to="/agents/new" size="xs" leftSection={<Plus size={14} />}>
        Connect an agent
      </Button>
    </MayChange>
  );
}

export function AgentsPage(): ReactNode {
  const [search = ''] = useFilter('search');
  const [status] = useFilter('status');
  const matches = (each: Connection): boolean =>
    (!status || each.status === status) &&
    `${each.agent} ${each.name}`.toLowerCase().includes(search.toLowerCase());
  return (
    <Page
      title="Agents"
      description="Each connection is one agent's access."
      actions={<ConnectButton />}
    >
      <Filters>
        <SearchFilter label="Search agents" />
        <ChoiceFilter name="status" label="Status" any="Any status" options={CONNECTION_STATUSES} />
      </Filters>
      <Panel>
        <Loaded query={useConnections()}>
          {(all) => {
            const shown = all.filter(matches).sort((a, b) => URGENCY[a.status] - URGENCY[b.status]);
            if (shown.length === 0)
              return (
                <Empty
                  icon={Bot}
                  title={all.length > 0 ? 'No agent matches' : 'No agent is connected'}
                />
              );
            return (
              <Rows>
                {shown.map((connection) => (
                  <ConnectionRow key={connection.id} connection={connection} />
                ))}
              </Rows>
            );
          }}
        </Loaded>
      </Panel>
    </Page>
  );
}

function ConnectionRow({ connection }: { connection: Connection }): ReactNode {
  const {
    id,
    agent,
    name,
    role,
    status,
    limits,
    changesLastHour,
    rateLimitedLastHour: slowed,
  } = connection;
  return (
    <LinkRow
      to={paths.agent(id)}
      title={
        <>
          {agent}{' '}
          <Text span inherit fw={400} c="dimmed">
            {name}
          </Text>
        </>
      }
      detail={`Last hour: ${changesLastHour} of ${count(limits.changesPerHour, 'change')}, rate-limited ${count(slowed, 'time')}`}
      facts={
        <>
          <Badge>{ROLES[role].label}</Badge>
          <AgentStatus status={status} />
        </>
      }
    />
  );
}
