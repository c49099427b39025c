import { type MemberRole, Refusal } from '#contracts';

interface Membership {
  id: string;
  role: MemberRole;
}

/** Only an owner makes, changes or removes an owner. */
export function ownerRefusal(
  actorRole: MemberRole | undefined,
  ...touched: (MemberRole | undefined)[]
): Refusal | undefined {
  if (actorRole === 'owner' || !touched.includes('owner')) return undefined;
  return new Refusal('permission', 'Only an owner can make, change or remove an owner.');
}

export const isLastOwner = (members: Membership[], id: string): boolean =>
  members.every((each) => (each.role === 'owner') === (each.id === id));

/** @param role undefined to remove the member */
export function membershipRefusal(
  members: Membership[],
  actorId: string,
  member: Membership,
  role: MemberRole | undefined,
): Refusal | undefined {
  const actor = members.find(({ id }) => id === actorId);
  const leavesNoOwner = role !== 'owner' && isLastOwner(members, member.id);
  return (
    ownerRefusal(actor?.role, member.role, role) ??
    (leavesNoOwner
      ? new Refusal('wrong-state', 'An organization needs an owner: make another first.')
      : undefined)
  );
}
