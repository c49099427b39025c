import { Injectable } from '@nestjs/common';
import { type FindOptionsWhere, MoreThan } from 'typeorm';
import type { InvitationView, Page, PageQuery } from '#contracts';
import { Database } from '../database/database.js';
import { newestFirst } from '../database/pages.js';
import { Organizations } from './organizations.js';
import { InvitationRow } from './rows.js';
import { type NewAccount, Users } from './users.js';

const stillOpen = (): FindOptionsWhere<InvitationRow> => ({ expiresAt: MoreThan(new Date()) });

@Injectable()
export class Invitations {
  constructor(
    private readonly database: Database,
    private readonly users: Users,
    private readonly organizations: Organizations,
  ) {}

  list(organizationId: string, query: PageQuery): Promise<Page<InvitationView>> {
    return newestFirst(
      this.database.table(InvitationRow),
      { organizationId, ...stillOpen() },
      query,
      invitationView,
    );
  }

  find(
    which: { tokenHash: string } | { email: string } | { organizationId: string; id: string },
  ): Promise<InvitationRow | null> {
    return this.database.table(InvitationRow).findOneBy({ ...which, ...stillOpen() });
  }

  /** Replaces an earlier invitation of the same address, whose link then no longer works. */
  async put(invitation: InvitationRow): Promise<void> {
    const { organizationId, email } = invitation;
    await this.remove({ organizationId, email });
    await this.database.table(InvitationRow).insert(invitation);
  }

  /** Returns how many there were. */
  async remove(which: Partial<InvitationRow> & { organizationId: string }): Promise<number> {
    const { affected } = await this.database.table(InvitationRow).delete(which);
    if (affected) this.database.announce('recipients', which.organizationId);
    return affected ?? 0;
  }

  /**
   * Answers the member's id. Undefined if somebody was quicker to use or withdraw the invitation, or
   * to make the account.
   *
   * @param account the id of one whose owner has just signed in, or a new one
   */
  accept(invitation: InvitationRow, account: string | NewAccount): Promise<string | undefined> {
    const { id, organizationId, role } = invitation;
    return this.database.transaction(async () => {
      const lock = { mode: 'pessimistic_write' } as const;
      const open = await this.database.table(InvitationRow).findOne({ where: { id }, lock });
      const userId =
        open && (typeof account === 'string' ? account : await this.users.register(account));
      if (!userId) return undefined;
      await this.remove({ organizationId, id });
      await this.organizations.addMember(organizationId, userId, role);
      return userId;
    });
  }
}

export function invitationView({
  id,
  email,
  role,
  expiresAt,
  createdAt,
}: InvitationRow): InvitationView {
  return {
    id,
    email,
    role,
    expiresAt: expiresAt.toISOString(),
    createdAt: createdAt.toISOString(),
  };
}
