import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import type { Suspension } from '#contracts';
import { Database } from '../database/database.js';
import { IdentityRow, UserRow } from './rows.js';

/** One sign-in of a user. What a check learns of it must not overwrite a later one. */
export type SignIn = Pick<IdentityRow, 'userId' | 'signedInAt'>;

/** Who users are at the identity provider. */
@Injectable()
export class Identities {
  constructor(private readonly database: Database) {}

  find(
    which: { userId: string } | { issuer: string; subject: string },
  ): Promise<IdentityRow | null> {
    return this.database.table(IdentityRow).findOneBy(which);
  }

  async put(identity: IdentityRow): Promise<void> {
    await this.database.table(IdentityRow).upsert(identity, ['userId']);
  }

  /** False if the user has signed in again since, or has been unlinked. */
  async update({ userId, signedInAt }: SignIn, changes: Partial<IdentityRow>): Promise<boolean> {
    const { affected } = await this.database
      .table(IdentityRow)
      .update({ userId, signedInAt }, changes);
    return affected === 1;
  }

  /**
   * Takes the check that is most overdue, and puts it off until `retryAt`. So no other replica uses
   * the same refresh token, which a provider that rotates them would take for theft.
   */
  async claimDue(retryAt: Date): Promise<IdentityRow | undefined> {
    return this.database.row(sql`
      UPDATE identities SET next_check_at = ${retryAt}
      WHERE user_id = (
        SELECT user_id FROM identities WHERE next_check_at <= ${new Date()}
        ORDER BY next_check_at LIMIT 1 FOR UPDATE SKIP LOCKED)
      RETURNING user_id AS "userId", issuer, subject, sealed_refresh_token AS "sealedRefreshToken",
        signed_in_at AS "signedInAt", checked_at AS "checkedAt", next_check_at AS "nextCheckAt"`);
  }

  /** How many have a refresh token, but no answer from the provider since then. */
  async countUncheckedSince(since: Date): Promise<number> {
    const row = await this.database.row<{ count: number }>(sql`
      SELECT count(*)::integer AS count FROM identities
      WHERE sealed_refresh_token IS NOT NULL AND checked_at < ${since}`);
    return row?.count ?? 0;
  }

  /** Only a new sign-in ends it, so the refresh token is of no more use. */
  async suspend(userId: string, suspension: Suspension): Promise<void> {
    await this.database
      .table(IdentityRow)
      .update({ userId }, { sealedRefreshToken: null, nextCheckAt: null });
    await this.database.table(UserRow).update({ id: userId }, { suspension });
  }

  async resume(userId: string): Promise<void> {
    await this.database.table(UserRow).update({ id: userId }, { suspension: null });
  }

  async unlink(userId: string): Promise<void> {
    await this.database.table(IdentityRow).delete({ userId });
    await this.resume(userId);
  }
}
