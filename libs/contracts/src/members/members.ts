import { z } from 'zod';
import { MemberRole } from '../access/roles.js';
import { KeyOptions, MintedKey } from '../connections/commands.js';
import { KeyView } from '../connections/views.js';
import { Email } from '../email.js';
import { ById, Done, Id, Time } from '../fields.js';
import { operation } from '../operation.js';
import { SingleSignOnStatus } from './single-sign-on.js';

export const SessionView = z
  .object({
    user: z.object({
      id: z.string(),
      email: z.string(),
      name: z.string(),
      singleSignOn: z.boolean().describe('They sign in through the provider, and have no password'),
    }),
    organizations: z.array(z.object({ id: z.string(), name: z.string(), role: MemberRole })),
  })
  .meta({ id: 'Session' });
export type SessionView = z.infer<typeof SessionView>;

export const PersonalKeyOptions = KeyOptions.extend({
  guards: z
    .boolean()
    .default(true)
    .describe('Whether it may loosen a guard: unprotect an environment, unlock a name, and so on'),
});
export type PersonalKeyOptions = z.infer<typeof PersonalKeyOptions>;

export const createPersonalKey = operation({
  name: 'create_personal_key',
  permission: 'own-account',
  input: PersonalKeyOptions.extend({ minted: MintedKey }),
  output: KeyView,
});

export const revokePersonalKey = operation({
  name: 'revoke_personal_key',
  permission: 'own-account',
  input: ById,
  output: KeyView,
});

export const MemberView = z
  .object({
    id: z.string(),
    email: z.string(),
    name: z.string(),
    role: MemberRole,
    joinedAt: Time,
    singleSignOn: SingleSignOnStatus.optional(),
    roleFromGroups: z
      .boolean()
      .optional()
      .describe('If so, it can be changed only at the provider'),
  })
  .meta({ id: 'Member' });
export type MemberView = z.infer<typeof MemberView>;

export const InvitationView = z
  .object({ id: z.string(), email: z.string(), role: MemberRole, expiresAt: Time, createdAt: Time })
  .meta({ id: 'Invitation' });
export type InvitationView = z.infer<typeof InvitationView>;

export const changeMemberRole = operation({
  name: 'change_member_role',
  permission: 'manage-access',
  input: z.strictObject({ id: Id, role: MemberRole }),
  output: MemberView,
});

export const removeMember = operation({
  name: 'remove_member',
  permission: 'manage-access',
  input: z.strictObject({ id: Id, fromChannels: z.boolean().optional() }),
  output: Done,
});

export const inviteMember = operation({
  name: 'invite_member',
  permission: 'manage-access',
  input: z.strictObject({
    email: Email,
    role: MemberRole,
    tokenHash: z.string(),
    sealedToken: z.string(),
  }),
  output: InvitationView,
});

export const withdrawInvitation = operation({
  name: 'withdraw_invitation',
  permission: 'manage-access',
  input: ById,
  output: Done,
});
