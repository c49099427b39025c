import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import {
  type AgentsPause,
  type MemberRole,
  type MemberView,
  NotificationType,
  type Suspension,
} from '#contracts';
import { Database } from '../database/database.js';
import { newId } from '../ids.js';
import { ChannelRow } from '../notifications/rows.js';
import { MemberRow, OrganizationRow, UserRow } from './rows.js';
import { Users } from './users.js';

export interface Member {
  id: string;
  email: string;
  name: string;
  role: MemberRole;
  joinedAt: Date;
  /** Null unless they are linked to the identity provider. */
  checkedAt: Date | null;
  hasRefreshToken: boolean;
  suspension: Suspension | null;
}

export interface Founded {
  organizationId: string;
  userId: string;
}

@Injectable()
export class Organizations {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
  ) {}

  get(id: string): Promise<OrganizationRow> {
    return this.database.table(OrganizationRow).findOneByOrFail({ id });
  }

  all(): Promise<OrganizationRow[]> {
    return this.database.table(OrganizationRow).find();
  }

  first(): Promise<OrganizationRow | null> {
    return this.database.table(OrganizationRow).findOneBy({ isFirst: true });
  }

  async firstOwner(): Promise<(Member & { organizationId: string }) | undefined> {
    const organization = await this.first();
    if (!organization) return undefined;
    const owner = (await this.members(organization.id)).find(({ role }) => role === 'owner');
    return owner && { ...owner, organizationId: organization.id };
  }

  /** In the order in which they joined. */
  members(organizationId: string): Promise<Member[]> {
    return this.database.rows(sql`
      SELECT id, email, name, role, members.created_at AS "joinedAt", suspension,
        checked_at AS "checkedAt", sealed_refresh_token IS NOT NULL AS "hasRefreshToken"
      FROM members JOIN users ON users.id = user_id LEFT JOIN identities USING (user_id)
      WHERE organization_id = ${organizationId} ORDER BY members.created_at`);
  }

  /** Keeps the answer true until the transaction ends. */
  async lockMembers(organizationId: string): Promise<Member[]> {
    await this.database.lock(`members:${organizationId}`);
    return this.members(organizationId);
  }

  /** Replicas start together, and only one of them gets an answer. */
  foundFirst(name: string, email: string, passwordHash: string): Promise<Founded | undefined> {
    return this.database.transaction(async () => {
      await this.database.lock('organizations');
      return (await this.first()) ? undefined : this.found(name, email, passwordHash);
    });
  }

  /** An owner who is a member of another organization keeps their password. */
  found(name: string, email: string, passwordHash: string): Promise<Founded> {
    return this.database.transaction(async () => {
      await this.database.lock('organizations');
      const createdAt = new Date();
      const organizationId = newId('org');
      const isFirst = !(await this.first());
      await this.database
        .table(OrganizationRow)
        .insert({ id: organizationId, name, isFirst, createdAt });

      const userId =
        (await this.users.register({ email, name: email, passwordHash })) ??
        (await this.database.table(UserRow).findOneByOrFail({ email })).id;
      await this.database
        .table(MemberRow)
        .insert({ organizationId, userId, role: 'owner', createdAt });

      await this.database.table(ChannelRow).insert({
        id: newId('chn'),
        organizationId,
        kind: 'email',
        name: "Owners' e-mail",
        events: NotificationType.options,
        to: [],
        createdAt,
      });
      return { organizationId, userId };
    });
  }

  /** Waits for agents' commands that are under way, each of which holds its connection's lock. */
  async setAgentsPause(id: string, agentsPause: AgentsPause | null): Promise<void> {
    await this.database.run(sql`
      SELECT FROM connections WHERE organization_id = ${id} AND NOT revoked ORDER BY id FOR UPDATE`);
    await this.database.table(OrganizationRow).update({ id }, { agentsPause });
  }

  async addMember(organizationId: string, userId: string, role: MemberRole): Promise<void> {
    await this.users.noteReturn(userId, organizationId);
    await this.database
      .table(MemberRow)
      .insert({ organizationId, userId, role, createdAt: new Date() });
  }

  async setRole(organizationId: string, userId: string, role: MemberRole): Promise<void> {
    await this.database.table(MemberRow).update({ organizationId, userId }, { role });
  }

  async removeMember(organizationId: string, userId: string): Promise<void> {
    await this.database.table(MemberRow).delete({ organizationId, userId });
    this.database.announce('recipients', organizationId);
  }
}

export function memberView(member: Member): MemberView {
  const { joinedAt, checkedAt, hasRefreshToken: hourly, suspension, ...rest } = member;
  return {
    ...rest,
    joinedAt: joinedAt.toISOString(),
    ...(checkedAt && { singleSignOn: { checkedAt: checkedAt.toISOString(), hourly, suspension } }),
  };
}
