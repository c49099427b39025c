import { Email, Name, newNameProblem } from '#contracts';
import { hashPassword } from '#secrets';
import { generatePassword, Lifetime } from '#service';
import { type Settings, StartupError } from '#settings';
import {
  type Database,
  migrate,
  Organizations,
  rebuildViews,
  requireCurrentSchema,
  restore,
  Users,
} from '#store';
import { openDatabase } from '../data-folder.js';

const onDatabase = (
  settings: Settings,
  work: (database: Database) => Promise<string>,
): Promise<void> =>
  Lifetime.run(async (lifetime) => console.log(await work(await openDatabase(settings, lifetime))));

export const runMigrations = (settings: Settings): Promise<void> =>
  onDatabase(settings, async (database) => {
    const { migrations, replayed } = await migrate(database);
    const done = [
      ...(migrations.length > 0 ? [`Ran ${migrations.join(', ')}.`] : []),
      ...(replayed.length > 0 ? [`Rebuilt ${replayed.join(', ')} from the events.`] : []),
    ];
    return done.join('\n') || 'The database is up to date.';
  });

export const runRebuild = (settings: Settings): Promise<void> =>
  onDatabase(settings, async (database) => {
    await requireCurrentSchema(database);
    return `Rebuilt the views from ${await rebuildViews(database)} events.`;
  });

export const runRestore = (settings: Settings, file: string): Promise<void> =>
  onDatabase(settings, async (database) => {
    const { rowCount, takenAt } = await restore(database, file);
    return `Restored ${rowCount} rows, as they were at ${takenAt}.\nStart Belay with the two keys that it had then.`;
  });

export function createOrganization(
  settings: Settings,
  options: { name: string; owner: string },
): Promise<void> {
  const { data: name } = Name.safeParse(options.name);
  const { data: email } = Email.safeParse(options.owner);
  if (!name) throw new StartupError('--name: must have 1 to 63 characters, and no "/"');
  const misleading = newNameProblem(name);
  if (misleading) throw new StartupError(`--name: ${misleading}`);
  if (!email) throw new StartupError('--owner: must be an e-mail address');

  return onDatabase(settings, async (database) => {
    await requireCurrentSchema(database);
    const users = new Users(database);
    const known = await users.memberByEmail(email);
    const password = generatePassword();
    const { organizationId } = await new Organizations(database, users).found(
      name,
      email,
      await hashPassword(password),
    );
    const shown = known ? '(the one they have)' : password;
    return `Organization: ${organizationId}\nOwner:        ${email}\nPassword:     ${shown}`;
  });
}
