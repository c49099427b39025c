import type { ReactNode } from 'react';
import type { Connection } from '../api/types';
import { Status } from '../ui/status';
import { CONNECTION_STATUSES } from './connections';
import { useAgentsPause } from './pause-all';

/** None is called active while all agents are paused. */
export function AgentStatus({ status }: Pick<Connection, 'status'>): ReactNode {
  const pause = useAgentsPause();
  if (pause && status === 'active') return <Status tone="warn" label="Paused" />;
  return <Status {...CONNECTION_STATUSES[status]} />;
}
