import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import { LessThan, MoreThan } from 'typeorm';
import type { SessionView } from '#contracts';
import { Database } from '../database/database.js';
import { newId } from '../ids.js';
import { IdentityRow, PasswordResetRow, SessionRow, UserRow } from './rows.js';

export type NewAccount = Pick<UserRow, 'email' | 'name' | 'passwordHash'>;

@Injectable()
export class Users {
  constructor(private readonly database: Database) {}

  get(id: string): Promise<UserRow> {
    return this.database.table(UserRow).findOneByOrFail({ id });
  }

  byEmail(email: string): Promise<UserRow | null> {
    return this.database.table(UserRow).findOneBy({ email });
  }

  /**
   * An account that is in no organization counts as none. Whoever invites an address sees the link,
   * and so can make its account: that must not keep the address from its owner for good. One that is
   * linked to the identity provider does count, or an invitation would be a way round the provider.
   */
  async memberByEmail(email: string): Promise<UserRow | undefined> {
    const user = await this.byEmail(email);
    if (!user) return undefined;
    const counts =
      (await this.organizationsOf(user.id)).length > 0 || (await this.isLinked(user.id));
    return counts ? user : undefined;
  }

  isLinked(userId: string): Promise<boolean> {
    return this.database.table(IdentityRow).existsBy({ userId });
  }

  /** Keeps anybody else from taking the address until the transaction ends. */
  async lockAddress(email: string): Promise<UserRow | null> {
    await this.database.lock(`account:${email}`);
    return this.byEmail(email);
  }

  /**
   * Makes the account for an address, in place of one that is in no organization. Undefined if a
   * member has the address. In a transaction, which must go on to make the account a member.
   */
  async register(account: NewAccount): Promise<string | undefined> {
    const { email, name, passwordHash } = account;
    const { id = newId('usr'), createdAt = new Date() } = (await this.lockAddress(email)) ?? {};
    if (await this.memberByEmail(email)) return undefined;
    await this.database.table(UserRow).save({ id, email, name, passwordHash, createdAt });
    await this.setPassword(id, passwordHash);
    return id;
  }

  /** The user's sessions go on for their other organizations, but never return to this one. */
  async noteRemoval(userId: string, organizationId: string): Promise<void> {
    await this.database.run(sql`
      INSERT INTO removed_members (organization_id, user_id) VALUES (${organizationId}, ${userId})
      ON CONFLICT DO NOTHING`);
    await this.database.run(sql`
      UPDATE sessions SET removed_from = array_append(removed_from, ${organizationId})
      WHERE user_id = ${userId}`);
  }

  /** Ends the sessions that were open when the user was removed from the organization. */
  async noteReturn(userId: string, organizationId: string): Promise<void> {
    await this.database.run(sql`
      DELETE FROM removed_members WHERE organization_id = ${organizationId} AND user_id = ${userId}`);
    await this.database.run(sql`
      DELETE FROM sessions WHERE user_id = ${userId} AND ${organizationId} = ANY(removed_from)`);
  }

  async wasRemoved(userId: string, organizationId: string): Promise<boolean> {
    const rows = await this.database.rows(sql`
      SELECT FROM removed_members WHERE organization_id = ${organizationId} AND user_id = ${userId}`);
    return rows.length > 0;
  }

  /** In the order in which they were joined: the first is the default. */
  organizationsOf(userId: string): Promise<SessionView['organizations']> {
    return this.database.rows(sql`
      SELECT id, name, role FROM members JOIN organizations ON organizations.id = organization_id
      WHERE user_id = ${userId} ORDER BY members.created_at, id`);
  }

  async rename(id: string, name: string): Promise<void> {
    await this.database.table(UserRow).update({ id }, { name });
  }

  async setAddress(id: string, email: string): Promise<void> {
    await this.database.table(UserRow).update({ id }, { email });
  }

  async allowPassword(id: string, passwordAllowedUntil: Date): Promise<void> {
    await this.database.table(UserRow).update({ id }, { passwordAllowedUntil });
  }

  /** Also signs the user out everywhere, and voids their reset links. */
  setPassword(userId: string, passwordHash: string | null): Promise<void> {
    return this.database.transaction(async () => {
      await this.database.table(UserRow).update({ id: userId }, { passwordHash });
      await this.closeSessionsOf(userId);
      await this.database.table(PasswordResetRow).delete({ userId });
    });
  }

  async openReset(reset: PasswordResetRow): Promise<void> {
    await this.database.table(PasswordResetRow).delete({ expiresAt: LessThan(new Date()) });
    await this.database.table(PasswordResetRow).insert(reset);
  }

  /** Whose reset link this is, if it still works. */
  async resetOwner(tokenHash: string): Promise<string | undefined> {
    const reset = await this.database
      .table(PasswordResetRow)
      .findOneBy({ tokenHash, expiresAt: MoreThan(new Date()) });
    return reset?.userId;
  }

  /** Uses a reset link up, and says whose it was. */
  async takeReset(tokenHash: string): Promise<string | undefined> {
    const row = await this.database.row<{ userId: string }>(sql`
      DELETE FROM password_resets WHERE token_hash = ${tokenHash} AND expires_at > now()
      RETURNING user_id AS "userId"`);
    return row?.userId;
  }

  /** Waits for a linking that is under way, which ends the user's sessions, and then holds off the next. */
  whileUnchanged<Result>(userId: string, work: () => Promise<Result>): Promise<Result> {
    return this.database.transaction(async () => {
      await this.database.run(sql`SELECT FROM users WHERE id = ${userId} FOR SHARE`);
      return work();
    });
  }

  async openSession(session: Omit<SessionRow, 'removedFrom' | 'confirmedAt'>): Promise<void> {
    await this.database.table(SessionRow).delete({ expiresAt: LessThan(new Date()) });
    await this.database.table(SessionRow).insert(session);
  }

  session(tokenHash: string): Promise<SessionRow | null> {
    return this.database
      .table(SessionRow)
      .findOneBy({ tokenHash, expiresAt: MoreThan(new Date()) });
  }

  async closeSession(tokenHash: string): Promise<void> {
    await this.database.table(SessionRow).delete({ tokenHash });
  }

  async closeSessionsOf(userId: string): Promise<void> {
    await this.database.table(SessionRow).delete({ userId });
  }

  async confirmSession(tokenHash: string): Promise<void> {
    await this.database.table(SessionRow).update({ tokenHash }, { confirmedAt: new Date() });
  }

  /** Uses the session's confirmation up. False if it has had none since then. */
  async takeConfirmation(tokenHash: string, since: Date): Promise<boolean> {
    const { affected } = await this.database
      .table(SessionRow)
      .update({ tokenHash, confirmedAt: MoreThan(since) }, { confirmedAt: null });
    return affected === 1;
  }
}
