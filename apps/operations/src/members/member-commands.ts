import { Injectable } from '@nestjs/common';
import {
  changeMemberRole,
  type InputOf,
  type MemberRole,
  notFound,
  Refusal,
  removeMember,
} from '#contracts';
import { describeChanges, membershipRefusal } from '#domain';
import {
  Channels,
  Connections,
  Invitations,
  Keys,
  type Member,
  memberView,
  Organizations,
  Users,
} from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { PlanEndings } from '../plans/plan-endings.js';

@Injectable()
export class MemberCommands {
  constructor(
    private readonly keys: Keys,
    private readonly organizations: Organizations,
    private readonly connections: Connections,
    private readonly invitations: Invitations,
    private readonly channels: Channels,
    private readonly users: Users,
    private readonly plans: PlanEndings,
  ) {}

  @Command(changeMemberRole)
  async changeRole(
    { id: userId, role }: InputOf<typeof changeMemberRole>,
    execution: Execution,
  ): Answer<typeof changeMemberRole> {
    const member = await this.change(userId, role, execution);
    if (member instanceof Refusal) return member;
    const { organizationId } = execution;
    execution.write(() => this.organizations.setRole(organizationId, userId, role));
    return memberView({ ...member, role });
  }

  @Command(removeMember)
  async remove(
    { id: userId, fromChannels }: InputOf<typeof removeMember>,
    execution: Execution,
  ): Answer<typeof removeMember> {
    const member = await this.change(userId, undefined, execution);
    if (member instanceof Refusal) return member;
    const { organizationId } = execution;
    const connectionIds = await this.connections.madeBy(organizationId, userId);
    for (const id of connectionIds) {
      const stream = await execution.lockConnection(id);
      if (stream instanceof Refusal) return stream;
      if (!stream.state.revoked) execution.append(stream, [{ type: 'connection.revoked' }]);
    }
    await this.plans.dismissAllOf(execution, connectionIds);
    execution.target = userId;
    execution.write(() => this.keys.revokeAllOf({ organizationId, userId }));
    execution.write(() => this.keys.revokeAllOf({ organizationId, madeBy: userId }));
    execution.write(() => this.organizations.removeMember(organizationId, userId));
    execution.write(() => this.users.noteRemoval(userId, organizationId));
    if (fromChannels) await this.takeOutOfChannels(member, execution);
    return {};
  }

  private async takeOutOfChannels({ email }: Member, execution: Execution): Promise<void> {
    for (const channel of await this.channels.all(execution.organizationId)) {
      const to = channel.to.filter((address) => address !== email);
      if (to.length === channel.to.length) continue;
      execution.addDetail(`taken out of the channel "${channel.name}"`);
      execution.write(() => this.channels.update(channel, { to }));
    }
  }

  private async change(
    userId: string,
    role: MemberRole | undefined,
    execution: Execution,
  ): Promise<Member | Refusal> {
    const { organizationId, memberId } = execution;
    execution.target = userId;
    const members = await this.organizations.lockMembers(organizationId);
    const member = members.find(({ id }) => id === userId);
    if (!member) return notFound('member');
    execution.addDetail(describeChanges(member, { role }));
    // They have seen their invitations' links, which would be a way back to the role they had.
    if (role !== member.role && role !== 'owner') {
      execution.write(() => this.invitations.remove({ organizationId, invitedBy: userId }));
    }
    return membershipRefusal(members, memberId, member, role) ?? member;
  }
}
