import { Body, Controller, Delete, Get, Patch } from '@nestjs/common';
import type { z } from 'zod';
import { changeMemberRole, MemberView, type Page, pageOf, removeMember } from '#contracts';
import { memberView, Organizations } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const RoleChange = changeMemberRole.input.pick({ role: true });

@Controller('members')
export class MembersController {
  constructor(private readonly organizations: Organizations) {}

  @Get()
  @Route({ name: 'list_members', permission: 'read' }, 'List all members', pageOf(MemberView))
  async list(@Call() { organizationId }: MemberCall): Answer<Page<MemberView>> {
    const members = await this.organizations.members(organizationId);
    return { items: members.map(memberView).reverse(), next: null };
  }

  @Patch(':id')
  @Route(changeMemberRole, "Change a member's role", MemberView)
  changeRole(
    @PathParam() id: string,
    @Body({ schema: RoleChange }) { role }: z.infer<typeof RoleChange>,
    @Call() call: MemberCall,
  ): Answer<MemberView> {
    return call.send(changeMemberRole, { id, role });
  }

  @Delete(':id')
  @Route(removeMember, 'Remove a member, and revoke their keys and connections', undefined, {
    status: 204,
  })
  remove(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(removeMember, { id });
  }
}
