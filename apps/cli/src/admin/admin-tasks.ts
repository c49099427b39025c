import { z } from 'zod';
import { Lifetime } from '#service';
import { type Settings, StartupError } from '#settings';
import { appliedMigrations, backUp, type Database } from '#store';
import { openExistingDatabase } from '../data-folder.js';
import { sendToAdminSocket } from './admin-socket.js';
import { resetPassword } from './reset-password.js';

/** The admin commands that `belay up` carries out itself while it holds the embedded database. */
export const AdminTask = z.discriminatedUnion('name', [
  z.object({
    name: z.literal('reset-password'),
    email: z.string().optional(),
    unlink: z.boolean().optional(),
  }),
  z.object({ name: z.literal('backup'), file: z.string() }),
]);
export type AdminTask = z.infer<typeof AdminTask>;

export async function runAdminTask(settings: Settings, task: AdminTask): Promise<void> {
  const { DATABASE_URL, BELAY_DATA_DIR } = settings.env;
  const here = (): Promise<string> =>
    Lifetime.run(async (lifetime) =>
      executeAdminTask(await openExistingDatabase(settings, lifetime), task),
    );
  const running = DATABASE_URL ? undefined : await sendToAdminSocket(BELAY_DATA_DIR, task);
  console.log(running ?? (await here()));
}

export function executeAdminTask(database: Database, task: AdminTask): Promise<string> {
  return task.name === 'backup' ? takeBackup(database, task.file) : resetPassword(database, task);
}

/** Of an older schema too: a backup is what one takes before migrating. */
async function takeBackup(database: Database, file: string): Promise<string> {
  if ((await appliedMigrations(database)).length === 0) {
    throw new StartupError("The database has none of Belay's tables.");
  }
  const rowCount = await backUp(database, file);
  return `Wrote ${rowCount} rows to ${file}.\nIt holds neither key, and is of no use without both: keep them too.`;
}
