import { Email } from '#contracts';
import { hashPassword } from '#secrets';
import { generatePassword } from '#service';
import { StartupError } from '#settings';
import { type Database, Identities, Organizations, requireCurrentSchema, Users } from '#store';
import { record } from './record.js';

/** Long enough to mend single sign-on, and short enough not to become a way round it. */
const ALLOWED_HOURS = 24;

interface Reset {
  /** By default the first owner's. */
  email?: string;
  unlink?: boolean;
}

export async function resetPassword(database: Database, { email, unlink }: Reset): Promise<string> {
  await requireCurrentSchema(database);
  const users = new Users(database);
  const organizations = new Organizations(database, users);
  const user = email
    ? await users.byEmail(Email.safeParse(email).data ?? email)
    : await organizations.firstOwner();
  if (!user) throw new StartupError('There is no such member.');
  const linked = await users.isLinked(user.id);
  if (linked && !unlink) {
    throw new StartupError(
      `${user.email} uses single sign-on. Add --unlink to give them a password: they, their keys and their connections then work whatever the provider says.`,
    );
  }

  const password = generatePassword();
  const passwordHash = await hashPassword(password);
  await database.transaction(async () => {
    await new Identities(database).unlink(user.id);
    await users.setPassword(user.id, passwordHash);
    await users.allowPassword(user.id, new Date(Date.now() + ALLOWED_HOURS * 3_600_000));
    await record(database, await users.organizationsOf(user.id), {
      tool: 'reset_password',
      target: user.id,
      detail: linked
        ? 'Unlinked from the identity provider, which ends any suspension.'
        : undefined,
    });
  });
  return `Member:   ${user.email}\nPassword: ${password}\nIf passwords are turned off, this one works for ${ALLOWED_HOURS} hours.`;
}
