import { Injectable } from '@nestjs/common';
import sql from 'sql-template-tag';
import { Database } from '../database/database.js';

/** Only the notifier is given `SMTP_URL`, so it tells the other services here whether it has one. */
@Injectable()
export class MailServer {
  constructor(private readonly database: Database) {}

  report(configured: boolean): Promise<void> {
    return this.database.run(sql`
      INSERT INTO mail_server (configured) VALUES (${configured})
      ON CONFLICT (only_row) DO UPDATE SET configured = excluded.configured`);
  }

  /** False until a notifier has started. */
  async isMissing(): Promise<boolean> {
    const row = await this.database.row(sql`SELECT FROM mail_server WHERE NOT configured`);
    return row !== undefined;
  }
}
