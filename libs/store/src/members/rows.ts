import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { AgentsPause, MemberRole, Suspension } from '#contracts';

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
  /** Null once they have signed in through the identity provider. */
  @Column('text', { nullable: true }) passwordHash!: string | null;
  /** Until then their password works even where passwords are turned off. */
  @Column('timestamptz', { nullable: true }) passwordAllowedUntil!: Date | null;
  /** While it is set, no session, key or connection of theirs works. */
  @Column('text', { nullable: true }) suspension!: Suspension | null;
  @Column('timestamptz') createdAt!: Date;
}

@Entity('identities')
export class IdentityRow {
  @PrimaryColumn('text') userId!: string;
  @Column('text') issuer!: string;
  @Column('text') subject!: string;
  @Column('text', { nullable: true }) sealedRefreshToken!: string | null;
  @Column('timestamptz') signedInAt!: Date;
  /** When the provider last vouched for them. */
  @Column('timestamptz') checkedAt!: Date;
  /** Null while they are suspended. */
  @Column('timestamptz', { nullable: true }) nextCheckAt!: Date | null;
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
  /** When the user signed in again at the provider, if nothing has used that yet. */
  @Column('timestamptz', { nullable: true }) confirmedAt!: Date | null;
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
