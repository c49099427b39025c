import type { ReactNode } from 'react';
import { agentName } from '../actors/by-line';
import { useConnections } from '../agents/connections';
import { useMembers } from '../members/members';
import { ChoiceFilter } from '../ui/filters';

export function ActorFilter(): ReactNode {
  const { data: members = [] } = useMembers();
  const { data: connections = [] } = useConnections();
  const options = {
    ...Object.fromEntries(members.map(({ id, name }) => [id, name])),
    ...Object.fromEntries(connections.map(({ id, agent, name }) => [id, agentName(agent, name)])),
    system: 'Belay',
    external: 'Another source',
  };
  return <ChoiceFilter name="actor" label="By" any="By anybody" options={options} />;
}
