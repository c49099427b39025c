import { Injectable } from '@nestjs/common';
import { type InputOf, inviteMember, notFound, Refusal, withdrawInvitation } from '#contracts';
import { describeChanges, ownerRefusal } from '#domain';
import { Invitations, invitationView, newId, Organizations, Outbox } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';

const LIFETIME_MS = 7 * 24 * 3600 * 1000;

@Injectable()
export class InvitationCommands {
  constructor(
    private readonly organizations: Organizations,
    private readonly invitations: Invitations,
    private readonly outbox: Outbox,
  ) {}

  @Command(inviteMember)
  async invite(
    { sealedToken, ...input }: InputOf<typeof inviteMember>,
    execution: Execution,
  ): Answer<typeof inviteMember> {
    const { organizationId, memberId } = execution;
    const { email, role } = input;
    execution.target = email;
    execution.addDetail(describeChanges({}, { role }));
    const members = await this.organizations.lockMembers(organizationId);
    const inviter = members.find(({ id }) => id === memberId);
    if (!inviter) return notFound('member');
    const refusal = ownerRefusal(inviter.role, role);
    if (refusal) return refusal;
    if (members.some((member) => member.email === email)) {
      return new Refusal('wrong-state', 'That person is a member already.');
    }

    const createdAt = new Date();
    const expiresAt = new Date(createdAt.getTime() + LIFETIME_MS);
    const row = {
      ...input,
      id: newId('inv'),
      organizationId,
      invitedBy: memberId,
      createdAt,
      expiresAt,
    };
    execution.write(() => this.invitations.put(row));
    execution.write(() =>
      this.outbox.add(organizationId, {
        type: 'member.invited',
        email,
        sealedToken,
        invitedBy: inviter.name,
      }),
    );
    return invitationView(row);
  }

  @Command(withdrawInvitation)
  async withdraw(
    { id }: InputOf<typeof withdrawInvitation>,
    execution: Execution,
  ): Answer<typeof withdrawInvitation> {
    const { organizationId, principal } = execution;
    const invitation = await this.invitations.find({ organizationId, id });
    if (!invitation) return notFound('invitation');
    execution.target = invitation.email;
    execution.write(() => this.invitations.remove({ organizationId, id }));
    return (
      ownerRefusal(principal.type === 'member' ? principal.role : undefined, invitation.role) ?? {}
    );
  }
}
