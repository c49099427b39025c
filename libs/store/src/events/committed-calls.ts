import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import { Database } from '../database/database.js';
import { json } from '../database/fragments.js';
import { prepared } from '../database/prepared.js';

export interface Idempotent {
  key: string;
  fingerprint: string;
  /** Sealed. Version 0.1 stored the answer itself. */
  answer: string | object;
}

/** What lets a call id commit once at most, and an idempotency key find its first answer. */
@Injectable()
export class CommittedCalls {
  constructor(private readonly database: Database) {}

  /** Fails the transaction if the id has committed before. */
  add(organizationId: string, callId: string, idempotent?: Idempotent): Promise<void> {
    return this.database.write(
      prepared(sql`
      INSERT INTO committed_calls (call_id, organization_id, idempotency_key, fingerprint, answer)
      VALUES (${callId}, ${organizationId}, ${idempotent?.key ?? null},
        ${idempotent?.fingerprint ?? null}, ${json(idempotent?.answer ?? null)})`),
    );
  }

  /** Also makes others with this key wait until the transaction ends. */
  async claimKey(organizationId: string, key: string): Promise<Idempotent | undefined> {
    await this.database.lock(`idempotency:${organizationId}:${key}`);
    return this.database.row(sql`
      SELECT idempotency_key AS key, fingerprint, answer FROM committed_calls
      WHERE organization_id = ${organizationId} AND idempotency_key = ${key}`);
  }

  forgetOld(): Promise<void> {
    return this.database.run(
      sql`DELETE FROM committed_calls WHERE at < now() - interval '24 hours'`,
    );
  }
}
