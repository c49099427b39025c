import { Injectable } from '@nestjs/common';
import type { KeyOptions, KeyView, MintedKey, Page, PageQuery } from '#contracts';
import { Database } from '../database/database.js';
import { newestFirst } from '../database/pages.js';
import { newId } from '../ids.js';
import { KeyRow } from './key-row.js';

export type KeyOwner = { organizationId: string } & ({ connectionId: string } | { userId: string });

@Injectable()
export class Keys {
  constructor(private readonly database: Database) {}

  list(owner: KeyOwner, query: PageQuery): Promise<Page<KeyView>> {
    return newestFirst(this.database.table(KeyRow), owner, query, keyView);
  }

  find(owner: KeyOwner, id: string): Promise<KeyRow | null> {
    return this.database.table(KeyRow).findOneBy({ ...owner, id });
  }

  async activeIdsOf(owner: KeyOwner): Promise<string[]> {
    const keys = await this.database.table(KeyRow).findBy({ ...owner, status: 'active' });
    return keys.map(({ id }) => id);
  }

  async add(key: KeyRow): Promise<void> {
    await this.database.table(KeyRow).insert(key);
  }

  async setStatus(id: string, status: KeyRow['status']): Promise<void> {
    await this.database.table(KeyRow).update({ id }, { status });
  }

  async revokeAllOf(owner: KeyOwner | { organizationId: string; madeBy: string }): Promise<void> {
    await this.database.table(KeyRow).update(owner, { status: 'revoked' });
  }
}

export const newKey = (
  owner: KeyOwner,
  minted: MintedKey,
  options: KeyOptions & { guards?: boolean },
): KeyRow => ({
  id: newId('key'),
  connectionId: null,
  userId: null,
  madeBy: null,
  ...owner,
  ...minted,
  name: options.name ?? null,
  readOnly: options.readOnly,
  guards: options.guards ?? false,
  status: 'active',
  expiresAt: options.expiresAt ? new Date(options.expiresAt) : null,
  createdAt: new Date(),
});

export function keyView({
  id,
  name,
  hint,
  readOnly,
  guards,
  userId,
  status,
  expiresAt,
  createdAt,
}: KeyRow): KeyView {
  const expired = status === 'active' && expiresAt !== null && expiresAt <= new Date();
  return {
    id,
    name,
    hint,
    readOnly,
    guards: userId === null ? undefined : guards,
    status: expired ? 'expired' : status,
    expiresAt: expiresAt?.toISOString() ?? null,
    createdAt: createdAt.toISOString(),
  };
}
