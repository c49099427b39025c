import { Body, Controller, Delete, Get, Patch, Query } from '@nestjs/common';
import { z } from 'zod';
import { changeMemberRole, MemberView, type Page, pageOf, Refusal, removeMember } from '#contracts';
import { memberView, Organizations } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { pageWithin, WholeListQuery } from '../calls/whole-lists.js';
import { SignInPolicy } from './sign-in-policy.js';

const RoleChange = changeMemberRole.input.pick({ role: true });
const Removal = z.object({
  fromChannels: z
    .stringbool()
    .optional()
    .describe('Also take their address out of e-mail channels'),
});

@Controller('members')
export class MembersController {
  constructor(
    private readonly organizations: Organizations,
    private readonly policy: SignInPolicy,
  ) {}

  @Get()
  @Route({ name: 'list_members', permission: 'read' }, 'List all members', pageOf(MemberView))
  async list(
    @Query({ schema: WholeListQuery }) query: WholeListQuery,
    @Call() { organizationId }: MemberCall,
  ): Answer<Page<MemberView>> {
    return pageWithin((await this.members(organizationId)).reverse(), query);
  }

  @Patch(':id')
  @Route(changeMemberRole, "Change a member's role", MemberView)
  async changeRole(
    @PathParam() id: string,
    @Body({ schema: RoleChange }) { role }: z.infer<typeof RoleChange>,
    @Call() call: MemberCall,
  ): Answer<MemberView> {
    const member = (await this.members(call.organizationId)).find((each) => each.id === id);
    if (member?.roleFromGroups) {
      const message =
        "This member's role comes from their groups: change those at the identity provider.";
      return new Refusal('managed-elsewhere', message);
    }
    return call.send(changeMemberRole, { id, role });
  }

  @Delete(':id')
  @Route(removeMember, 'Remove a member, and revoke their keys and connections', undefined, {
    status: 204,
  })
  remove(
    @PathParam() id: string,
    @Query({ schema: Removal }) { fromChannels }: z.infer<typeof Removal>,
    @Call() call: MemberCall,
  ): Answer<object> {
    return call.send(removeMember, { id, fromChannels });
  }

  private async members(organizationId: string): Promise<MemberView[]> {
    const members = (await this.organizations.members(organizationId)).map(memberView);
    if (!(await this.policy.takesRolesFromGroups(organizationId))) return members;
    return members.map((member) => ({ ...member, roleFromGroups: !!member.singleSignOn }));
  }
}
