import { hashPassword } from '#secrets';
import { generatePassword } from '#service';
import { StartupError } from '#settings';
import { type Database, Organizations, requireCurrentSchema, Users } from '#store';
import { record } from './record.js';

/** @param email by default the first owner's */
export async function resetPassword(database: Database, email?: string): Promise<string> {
  await requireCurrentSchema(database);
  const users = new Users(database);
  const organizations = new Organizations(database, users);
  const user = email ? await users.byEmail(email.toLowerCase()) : await organizations.firstOwner();
  if (!user) throw new StartupError('There is no such member.');
  const password = generatePassword();
  await users.setPassword(user.id, await hashPassword(password));
  const action = { tool: 'reset_password', target: user.id };
  await record(database, await users.organizationsOf(user.id), action);
  return `Member:   ${user.email}\nPassword: ${password}`;
}
