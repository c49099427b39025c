import type { Member } from '../api/types';
import { fullTime } from '../ui/time';

type Status = NonNullable<Member['singleSignOn']>;

const SUSPENSIONS: Record<NonNullable<Status['suspension']>, string> = {
  refused: 'Refused by the identity provider.',
  'no-group': 'In no group that has a role.',
  lapsed: 'No sign-in for a day, and no way to ask the identity provider.',
};

/** What Belay last heard from the identity provider about a member. */
export function providerStatus({ checkedAt, hourly, suspension }: Status): string {
  if (suspension) {
    return `${SUSPENSIONS[suspension]} Keys and connections are suspended until the next sign-in.`;
  }
  return hourly
    ? `Last confirmed by the identity provider on ${fullTime(checkedAt)}.`
    : `The identity provider gave no refresh token, so access ends a day after the sign-in on ${fullTime(checkedAt)}.`;
}
