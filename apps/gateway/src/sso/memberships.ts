import { Injectable } from '@nestjs/common';
import type { MemberRole, Suspension } from '#contracts';
import { describeChanges, isLastOwner, roleOfGroups, SUSPENSION_CAUSES } from '#domain';
import { groupsByRole, Settings } from '#settings';
import {
  AuditLog,
  Connections,
  Database,
  Identities,
  Invitations,
  Keys,
  Organizations,
  type SystemAction,
  systemEntries,
  Users,
} from '#store';
import { SignInPolicy } from '../members/sign-in-policy.js';
import type { Profile } from './profile.js';

/** Makes a member what the provider says that they are. Each change commits with its audit rows. */
@Injectable()
export class Memberships {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly policy: SignInPolicy,
    private readonly users: Users,
    private readonly identities: Identities,
    private readonly organizations: Organizations,
    private readonly invitations: Invitations,
    private readonly connections: Connections,
    private readonly keys: Keys,
    private readonly audit: AuditLog,
  ) {}

  /** All that changes a member runs in here, and so takes turns with what admins do to members. */
  async locked<Result>(work: (organizationId: string) => Promise<Result>): Promise<Result> {
    const organizationId = await this.policy.organizationId();
    return this.database.transaction(async () => {
      await this.organizations.lockMembers(organizationId);
      return work(organizationId);
    });
  }

  roleOf({ groups }: Profile): MemberRole | undefined {
    return roleOfGroups(groups, groupsByRole(this.settings.env));
  }

  /** Follows a linked user's groups and address. False if they are suspended, for want of a group. */
  async follow(userId: string, profile: Profile): Promise<boolean> {
    const role = this.roleOf(profile);
    if (!role) {
      await this.suspend(userId, 'no-group');
      return false;
    }
    await this.followAddress(userId, profile);
    await this.followRole(userId, role);
    return true;
  }

  async join(organizationId: string, userId: string, role: MemberRole): Promise<void> {
    const { email } = await this.users.get(userId);
    await this.invitations.remove({ organizationId, email });
    await this.organizations.addMember(organizationId, userId, role);
    const detail = describeChanges({}, { email, role });
    await this.record(organizationId, [{ tool: 'add_member', target: userId, detail }]);
  }

  /**
   * Each call looks the suspension up with its key, so no key or connection is changed. One that a
   * person has suspended is still so afterwards.
   */
  async suspend(userId: string, suspension: Suspension): Promise<void> {
    if ((await this.users.get(userId)).suspension) return;
    await this.identities.suspend(userId, suspension);
    await this.users.closeSessionsOf(userId);
    for (const { id: organizationId } of await this.users.organizationsOf(userId)) {
      // They have seen these links, each of which makes an account with a password.
      await this.invitations.remove({ organizationId, invitedBy: userId });
      await this.recordForAllOf(organizationId, userId, 'suspend', SUSPENSION_CAUSES[suspension]);
    }
  }

  async resume(userId: string): Promise<void> {
    if (!(await this.users.get(userId)).suspension) return;
    await this.identities.resume(userId);
    for (const { id } of await this.users.organizationsOf(userId)) {
      await this.recordForAllOf(id, userId, 'resume', 'The member has signed in again.');
    }
  }

  async recordEverywhere(userId: string, tool: string, detail: string | undefined): Promise<void> {
    for (const { id } of await this.users.organizationsOf(userId)) {
      await this.record(id, [{ tool, target: userId, detail }]);
    }
  }

  /** An address that another account has is left where it is. */
  private async followAddress(userId: string, { verifiedEmail: email }: Profile): Promise<void> {
    if (!email || (await this.users.lockAddress(email))) return;
    const detail = describeChanges(await this.users.get(userId), { email });
    await this.users.setAddress(userId, email);
    await this.recordEverywhere(userId, 'change_member_address', detail);
  }

  private async followRole(userId: string, role: MemberRole): Promise<void> {
    const organizationId = await this.policy.organizationId();
    const members = await this.organizations.members(organizationId);
    const member = members.find(({ id }) => id === userId);
    if (!member || member.role === role) return;
    if (
      isLastOwner(
        members.filter(({ suspension }) => !suspension),
        userId,
      )
    ) {
      const detail = `Their groups give the role ${role}, but the organization has no other owner.`;
      return this.record(organizationId, [{ tool: 'keep_last_owner', target: userId, detail }]);
    }
    await this.organizations.setRole(organizationId, userId, role);
    // They have seen their invitations' links, which would be a way back to the role they had.
    if (role !== 'owner') await this.invitations.remove({ organizationId, invitedBy: userId });
    const detail = describeChanges(member, { role });
    await this.record(organizationId, [{ tool: 'change_member_role', target: userId, detail }]);
  }

  private async recordForAllOf(
    organizationId: string,
    userId: string,
    verb: 'suspend' | 'resume',
    detail: string,
  ): Promise<void> {
    const targets = {
      member: [userId],
      personal_key: await this.keys.activeIdsOf({ organizationId, userId }),
      member_connection: await this.connections.madeBy(organizationId, userId),
    };
    const actions = Object.entries(targets).flatMap(([kind, ids]) =>
      ids.map((target) => ({ tool: `${verb}_${kind}`, target, detail })),
    );
    await this.record(organizationId, actions);
  }

  private record(organizationId: string, actions: SystemAction[]): Promise<void> {
    return this.audit.add(systemEntries(organizationId, actions));
  }
}
