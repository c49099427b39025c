import type { ReactNode } from 'react';
import type { Actor, App, Approval } from '../api/types';
import { useSession } from '../session/session';

type AnyActor = Actor | NonNullable<App['lastExtension']>['actor'];

export const agentName = (agent: string, connection: string): string =>
  `"${agent}" (${connection})`;

function who(actor: AnyActor, userId: string): string {
  switch (actor.type) {
    case 'agent':
      return (
        agentName(actor.agent, actor.connection.name) +
        ('revoked' in actor && actor.revoked ? ' (revoked)' : '')
      );
    case 'member':
      return actor.id === userId ? 'you' : actor.name;
    case 'system':
      return 'Belay';
    case 'external':
    // Also any kind of actor that a newer Belay has.
    default:
      return 'another source';
  }
}

export function ByLine({
  actor,
  approval,
}: {
  actor: AnyActor;
  approval?: Approval | null;
}): ReactNode {
  const { id } = useSession().user;
  // Isolated, so that a name's direction marks cannot reorder the words around it.
  return (
    <>
      <bdi dir="ltr">by {who(actor, id)}</bdi>
      {approval && <bdi dir="ltr">, approved by {who({ type: 'member', ...approval.by }, id)}</bdi>}
    </>
  );
}
