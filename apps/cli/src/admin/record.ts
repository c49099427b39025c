import {
  AuditLog,
  type Database,
  Organizations,
  type SystemAction,
  systemEntries,
  Users,
} from '#store';

/** Puts what was done on the server in these organizations' audit logs. */
export function record(
  database: Database,
  organizations: { id: string }[],
  action: SystemAction,
): Promise<void> {
  const entries = organizations.flatMap(({ id }) => systemEntries(id, [action]));
  return new AuditLog(database).add(entries);
}

export async function recordEverywhere(database: Database, action: SystemAction): Promise<void> {
  const organizations = new Organizations(database, new Users(database));
  await record(database, await organizations.all(), action);
}
