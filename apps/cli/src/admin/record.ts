import {
  auditEntry,
  AuditLog,
  type Database,
  newId,
  type Occurrence,
  Organizations,
  Users,
} from '#store';

type AuditedAction = Pick<Occurrence, 'tool' | 'target' | 'detail'>;

/** Puts what was done on the server in these organizations' audit logs. */
export function record(
  database: Database,
  organizations: { id: string }[],
  action: AuditedAction,
): Promise<void> {
  const entries = organizations.map(({ id: organizationId }) =>
    auditEntry(
      { id: newId('call'), caller: { type: 'system', organizationId }, startedAt: Date.now() },
      { actor: { type: 'system' }, ...action },
    ),
  );
  return new AuditLog(database).add(entries);
}

export async function recordEverywhere(database: Database, action: AuditedAction): Promise<void> {
  const organizations = new Organizations(database, new Users(database));
  await record(database, await organizations.all(), action);
}
