import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { AgentsPause, MemberRole } from '#contracts';

@Entity('organizations')
export class OrganizationRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') name!: string;
  /** Only the first may run commands on Belay's host. */
  @Column('boolean') isFirst!: boolean;
  @Column('jsonb', { nullable: true }) agentsPause!: AgentsPause | null;
  @Column('timestamptz') createdAt!: Date;
}

@Entity('users')
export class UserRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') email!: string;
  @Column('text') name!: string;
  @Column('text') passwordHash!: string;
  @Column('timestamptz') createdAt!: Date;
}

@Entity('members')
export class MemberRow {
  @PrimaryColumn('text') organizationId!: string;
  @PrimaryColumn('text') userId!: string;
  @Column('text') role!: MemberRole;
  @Column('timestamptz') createdAt!: Date;
}

@Entity('sessions')
export class SessionRow {
  @PrimaryColumn('text') tokenHash!: string;
  @Column('text') userId!: string;
  @Column('timestamptz') expiresAt!: Date;
  /** The organizations that the user was removed from while it was open. */
  @Column('text', { array: true, default: [] }) removedFrom!: string[];
}

@Entity('password_resets')
export class PasswordResetRow {
  @PrimaryColumn('text') tokenHash!: string;
  @Column('text') userId!: string;
  @Column('timestamptz') expiresAt!: Date;
}

@Entity('invitations')
export class InvitationRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') organizationId!: string;
  @Column('text') email!: string;
  @Column('text') role!: MemberRole;
  @Column('text') tokenHash!: string;
  @Column('text') invitedBy!: string;
  @Column('timestamptz') expiresAt!: Date;
  @Column('timestamptz') createdAt!: Date;
}
