import { Injectable } from '@nestjs/common';
import type { MemberRole } from '#contracts';
import { describeChanges } from '#domain';
import { Identities, type InvitationRow, Invitations, type UserRow, Users } from '#store';
import { SignInFailure } from './failures.js';
import { IdentityProvider } from './identity-provider.js';
import { firstCheckAt } from './member-checks.js';
import { Memberships } from './memberships.js';
import type { Profile } from './profile.js';
import { RefreshTokens } from './refresh-tokens.js';

export interface Arrival {
  profile: Profile;
  refreshToken?: string;
  /** The hash of the token of the invitation that they came by. */
  invitation?: string;
}

/** The account that a person signs in to. It has no `user` until it is made. */
interface Account {
  email: string;
  user: UserRow | null;
  linked: boolean;
}

/** Decides whether a person whom the provider has signed in gets in, and as which user. */
@Injectable()
export class Admissions {
  constructor(
    private readonly provider: IdentityProvider,
    private readonly memberships: Memberships,
    private readonly refreshTokens: RefreshTokens,
    private readonly identities: Identities,
    private readonly invitations: Invitations,
    private readonly users: Users,
  ) {}

  /** Answers the user's id. Nothing is made or linked for a person who is turned away. */
  admit(arrival: Arrival): Promise<string | SignInFailure> {
    const { profile } = arrival;
    return this.memberships.locked(async (organizationId) => {
      const account = await this.accountOf(profile);
      if (account instanceof SignInFailure) return account;
      const { user, linked } = account;
      const who = user?.id ?? account.email;

      const role = this.memberships.roleOf(profile);
      if (!role) {
        if (user && linked) await this.memberships.suspend(user.id, 'no-group');
        const cause = `groups: ${JSON.stringify(profile.groups)}`;
        return new SignInFailure('no-group', { who, cause });
      }

      const invitation = await this.invitationOf(arrival);
      if (invitation === null) return new SignInFailure('invitation-gone', { who });
      if (invitation && ![account.email, profile.verifiedEmail].includes(invitation.email)) {
        return new SignInFailure('invitation-for-another', { who });
      }
      const staysRemoved =
        user !== null &&
        invitation?.organizationId !== organizationId &&
        (await this.users.wasRemoved(user.id, organizationId));
      if (staysRemoved && !invitation && (await this.users.organizationsOf(user.id)).length === 0) {
        return new SignInFailure('removed', { who });
      }

      const userId = user?.id ?? (await this.register(account.email, profile));
      if (!staysRemoved) await this.join(organizationId, userId, role);
      if (invitation) await this.accept(invitation, userId);
      if (!linked) await this.link(userId, profile);
      // A sign-in that brings no refresh token must not end the hourly checks.
      const isChecked = linked && (await this.identities.find({ userId }))?.sealedRefreshToken;
      if (arrival.refreshToken || !isChecked) await this.noteSignIn(userId, arrival);
      await this.memberships.resume(userId);
      await this.memberships.follow(userId, profile);
      return userId;
    });
  }

  /** By issuer and subject. The address counts only at the first sign-in, and only if it is verified. */
  private async accountOf(profile: Profile): Promise<Account | SignInFailure> {
    const { issuer } = this.provider;
    const { subject, verifiedEmail: email } = profile;
    const known = await this.identities.find({ issuer, subject });
    if (known) {
      const user = await this.users.get(known.userId);
      return { email: user.email, user, linked: true };
    }
    if (!email) return new SignInFailure('unverified-address', { who: profile.email });
    const user = await this.users.lockAddress(email);
    // A link to an earlier issuer gives way, so that a team can move to another provider.
    if (user && (await this.identities.find({ userId: user.id }))?.issuer === issuer) {
      return new SignInFailure('address-taken', { who: email });
    }
    return { email, user, linked: false };
  }

  /** Null if they came by one that is gone. */
  private async invitationOf(arrival: Arrival): Promise<InvitationRow | null | undefined> {
    const { invitation: tokenHash } = arrival;
    return tokenHash === undefined ? undefined : this.invitations.find({ tokenHash });
  }

  private async register(email: string, { name = email }: Profile): Promise<string> {
    const userId = await this.users.register({ email, name, passwordHash: null });
    if (!userId) throw new Error('The address was taken while it was locked');
    return userId;
  }

  private async join(organizationId: string, userId: string, role: MemberRole): Promise<void> {
    if (await this.isMember(organizationId, userId)) return;
    await this.memberships.join(organizationId, userId, role);
  }

  private async accept(invitation: InvitationRow, userId: string): Promise<void> {
    const { organizationId, id } = invitation;
    if (await this.isMember(organizationId, userId)) {
      await this.invitations.remove({ organizationId, id });
    } else {
      await this.invitations.accept(invitation, userId);
    }
  }

  private async isMember(organizationId: string, userId: string): Promise<boolean> {
    return (await this.users.organizationsOf(userId)).some(({ id }) => id === organizationId);
  }

  /** From now on the provider is the only way in: the password goes, with its sessions and reset links. */
  private async link(userId: string, { subject }: Profile): Promise<void> {
    await this.users.setPassword(userId, null);
    const detail = describeChanges({}, { issuer: this.provider.issuer, subject });
    await this.memberships.recordEverywhere(userId, 'link_member', detail);
  }

  private noteSignIn(userId: string, { profile, refreshToken }: Arrival): Promise<void> {
    const now = new Date();
    return this.identities.put({
      userId,
      issuer: this.provider.issuer,
      subject: profile.subject,
      sealedRefreshToken: refreshToken ? this.refreshTokens.seal(userId, refreshToken) : null,
      signedInAt: now,
      checkedAt: now,
      nextCheckAt: firstCheckAt(refreshToken !== undefined),
    });
  }
}
