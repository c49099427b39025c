import { type Reason, Refusal } from '#contracts';

/** The browser carries only the name to the console, so no link can put other words on its page. */
const FAILURES = {
  expired: [
    'credential-expired',
    'This sign-in took over ten minutes, was already used, or began in another browser. Try again.',
  ],
  'provider-refused': [
    'unauthenticated',
    'Your identity provider refused the sign-in, or you cancelled it there.',
  ],
  'provider-failed': [
    'upstream-failed',
    "Belay got no answer that it can use from your identity provider. Try again. If it goes on, the gateway's log has the cause.",
  ],
  'no-group': [
    'permission',
    'You are in no group that has a role in Belay. Ask whoever runs your identity provider to add you to one.',
  ],
  'unverified-address': [
    'unauthenticated',
    'Your identity provider gave no verified e-mail address for you. Verify your address there, and try again.',
  ],
  'address-taken': [
    'unauthenticated',
    'Your e-mail address belongs to an account that is linked to another user of your identity provider. Ask whoever runs Belay to unlink it.',
  ],
  removed: [
    'permission',
    'An admin has removed you from the organization. Ask for an invitation, and open its link.',
  ],
  'invitation-gone': [
    'not-found',
    'That invitation has been used or withdrawn, or has expired. Ask for another.',
  ],
  'invitation-for-another': [
    'permission',
    'That invitation is for another e-mail address than the one that you signed in with.',
  ],
  'another-person': [
    'confirmation-required',
    'You signed in at your identity provider as somebody else, so nothing was done.',
  ],
  'not-afresh': [
    'confirmation-required',
    'Your identity provider did not show that you have just signed in, so nothing was done. It must support max_age=0 and auth_time.',
  ],
} as const satisfies Record<string, [Reason, string]>;

export type Failure = keyof typeof FAILURES;

export const isFailure = (name: string): name is Failure => Object.hasOwn(FAILURES, name);

interface Circumstances {
  /** The user's id, or else the address that the provider gave. */
  who?: string;
  /** For the log and the audit row. It holds no token, and none of the provider's own prose. */
  cause?: string;
}

export class SignInFailure extends Refusal {
  constructor(
    readonly failure: Failure,
    readonly circumstances: Circumstances = {},
  ) {
    const [reason, message] = FAILURES[failure];
    super(reason, message);
  }
}
