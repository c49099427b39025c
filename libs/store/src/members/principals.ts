import { Injectable } from '@nestjs/common';
import sql, { type Sql } from 'sql-template-tag';
import { type Caller, type MemberRole, Refusal, type Suspension } from '#contracts';
import {
  type AlertSourcePrincipal,
  type Connection,
  memberSuspended,
  type Principal,
  unknownKey,
} from '#domain';
import { Database } from '../database/database.js';
import { prepared } from '../database/prepared.js';
import { together } from '../database/together.js';

export interface Recognised {
  caller: Caller;
  principal: Principal;
  /** Set if the key has expired, or its member is suspended: the caller is known, and must be turned away. */
  barred?: Refusal;
}

interface KeyHolder {
  keyId: string;
  hash: string;
  organizationId: string;
  readOnly: boolean;
  guards: boolean;
  expiresAt: Date | null;
  connection: Connection | null;
  userId: string;
  name: string;
  role: MemberRole;
  suspension: Suspension | null;
  paused: boolean;
}

/** Looks up what a caller may do. Nothing is cached, so a change of access holds from the next call. */
@Injectable()
export class Principals {
  private readonly signIn = together((hashes: readonly string[]) => this.byKeyHashes(hashes));

  constructor(private readonly database: Database) {}

  /** Not for use in a transaction. */
  byKeyHash(hash: string): Promise<Recognised | undefined> {
    return this.signIn(hash);
  }

  byKeyId(id: string): Promise<Recognised | undefined> {
    return this.byKey(sql`keys.id = ${id}`);
  }

  byAccessTokenHash(hash: string): Promise<Recognised | undefined> {
    return this.byKey(sql`keys.id = (
      SELECT key_id FROM oauth_records AS token
      WHERE model = 'AccessToken' AND id_hash = ${hash} AND token.expires_at > now())`);
  }

  async byAlertKeyHash(hash: string): Promise<Recognised | undefined> {
    const [source] = await this.alertSources(sql`hash = ${hash}`);
    return source;
  }

  async of(caller: Caller): Promise<Principal | Refusal> {
    const { organizationId } = caller;
    if (caller.type === 'system') return caller;
    if (caller.type === 'alert-source') {
      const [source] = await this.alertSources(
        sql`id = ${caller.keyId} AND organization_id = ${organizationId}`,
      );
      return source?.principal ?? unknownKey();
    }
    if (caller.type === 'member' && caller.keyId === undefined) {
      return this.ofSession(organizationId, caller.userId);
    }
    const recognised = await this.byKey(
      sql`keys.id = ${caller.keyId} AND keys.organization_id = ${organizationId}`,
    );
    return recognised?.barred ?? recognised?.principal ?? unknownKey();
  }

  private async ofSession(organizationId: string, id: string): Promise<Principal | Refusal> {
    const member = await this.database.row<Pick<KeyHolder, 'name' | 'role' | 'suspension'>>(sql`
      SELECT name, role, suspension FROM members JOIN users ON users.id = user_id
      WHERE organization_id = ${organizationId} AND user_id = ${id}`);
    if (!member) return new Refusal('permission', 'You are not a member of that organization.');
    const { name, role, suspension } = member;
    if (suspension) return memberSuspended(suspension);
    return { type: 'member', organizationId, id, name, role, credential: 'session', guards: true };
  }

  private async alertSources(which: Sql): Promise<Recognised[]> {
    const rows = await this.database.rows<
      AlertSourcePrincipal['source'] & { organizationId: string }
    >(
      prepared(sql`
      SELECT id, organization_id AS "organizationId", name, environments, cluster
      FROM alert_sources WHERE ${which}`),
    );
    return rows.map(({ organizationId, ...source }) => ({
      caller: { type: 'alert-source', organizationId, keyId: source.id },
      principal: { type: 'alert-source', organizationId, source },
    }));
  }

  private async byKey(which: Sql): Promise<Recognised | undefined> {
    const [holder] = await this.holders(which);
    return holder && recognise(holder);
  }

  private async byKeyHashes(hashes: readonly string[]): Promise<(Recognised | undefined)[]> {
    // The subquery hides the array's length, or PostgreSQL would plan anew for each short one.
    const holders = await this.holders(sql`keys.hash = ANY((SELECT ${hashes}::text[])::text[])`);
    const found = new Map(holders.map((holder) => [holder.hash, recognise(holder)]));
    return hashes.map((hash) => found.get(hash));
  }

  private holders(which: Sql): Promise<KeyHolder[]> {
    return this.database.rows(
      prepared(sql`
      SELECT keys.id AS "keyId", keys.hash, keys.organization_id AS "organizationId", read_only AS "readOnly",
        guards, expires_at AS "expiresAt", connections.state AS connection,
        users.id AS "userId", users.name, members.role,
        coalesce(users.suspension, (SELECT suspension FROM users AS maker WHERE maker.id = made_by)) AS suspension,
        agents_pause IS NOT NULL AS paused
      FROM keys
      JOIN organizations ON organizations.id = keys.organization_id
      LEFT JOIN connections ON connections.id = keys.connection_id
      JOIN members ON members.organization_id = keys.organization_id
        AND members.user_id = coalesce(keys.user_id, connections.state ->> 'createdBy')
      JOIN users ON users.id = members.user_id
      WHERE ${which} AND keys.status = 'active' AND connections.revoked IS NOT TRUE`),
    );
  }
}

function recognise(holder: KeyHolder): Recognised {
  const { keyId, organizationId, readOnly, guards, connection, userId, name, role, paused } =
    holder;
  const barred = holder.suspension ? memberSuspended(holder.suspension) : expiry(holder);
  if (connection) {
    return {
      barred,
      caller: { type: 'agent', organizationId, connectionId: connection.id, keyId },
      principal: { type: 'agent', organizationId, connection, readOnly, makerRole: role, paused },
    };
  }
  const credential = readOnly ? 'read-key' : 'read-write-key';
  return {
    barred,
    caller: { type: 'member', organizationId, userId, keyId },
    principal: { type: 'member', organizationId, id: userId, name, role, credential, guards },
  };
}

function expiry({ expiresAt, connection }: KeyHolder): Refusal | undefined {
  if (expiresAt === null || expiresAt > new Date()) return undefined;
  return new Refusal('credential-expired', `This key expired on ${expiresAt.toISOString()}.`, {
    advice: connection
      ? "A person can make another on the console's Agents page, in this connection's Keys tab."
      : 'Make another in the console, under Settings → Your keys.',
  });
}
