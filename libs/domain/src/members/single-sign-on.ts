import { MemberRole, Refusal, type Suspension } from '#contracts';

/** The highest role that one of the groups has. Names are compared exactly. */
export const roleOfGroups = (
  groups: string[],
  groupsByRole: Record<MemberRole, string[]>,
): MemberRole | undefined =>
  MemberRole.options.find((role) => groupsByRole[role].some((group) => groups.includes(group)));

/** Both times are in whole seconds, and each may have been rounded down. */
const ROUNDING_SECONDS = 2;

/**
 * Whether the person proved who they are after Belay asked them to. It compares two ages, each
 * by one clock, so the provider's clock need not agree with Belay's.
 */
export const signedInAfresh = (
  { iat, auth_time: authTime }: { iat: number; auth_time?: number },
  askedSecondsAgo: number,
): boolean => authTime !== undefined && iat - authTime <= askedSecondsAgo + ROUNDING_SECONDS;

export const SUSPENSION_CAUSES: Record<Suspension, string> = {
  refused: 'The identity provider refused the member.',
  'no-group': 'The member is in no group that has a role.',
  lapsed: 'Belay cannot ask the identity provider, and the last sign-in is a day old.',
};

/** For a member, and for every key and connection of theirs. */
export const memberSuspended = (suspension: Suspension): Refusal =>
  new Refusal(
    'suspended',
    `This access is suspended until the member that it belongs to signs in again. ${SUSPENSION_CAUSES[suspension]}`,
    { advice: 'Tell a person. If that member has left, another can make a new connection.' },
  );
