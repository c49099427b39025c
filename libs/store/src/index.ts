export * from './alerts/index.js';
export * from './apps/app-streams.js';
export * from './apps/apps.js';
export * from './apps/leftovers.js';
export {
  type Observation,
  Observations,
  type ObservedVersion,
  STALE_SECONDS,
} from './apps/observations.js';
export * from './audit/audit-chains.js';
export * from './audit/audit-log.js';
export * from './audit/entry.js';
export * from './backup/file.js';
export * from './billing/index.js';
export * from './connections/connection-streams.js';
export * from './connections/connections.js';
export * from './database/connection-errors.js';
export * from './database/database.js';
export * from './database/schema.js';
export * from './database/server.js';
export * from './deploys/releases.js';
export * from './env/env-changes.js';
export * from './env/keyring.js';
export * from './env/secret-value-row.js';
export * from './env/secret-values.js';
export * from './events/backlog.js';
export * from './events/committed-calls.js';
export * from './events/event-store.js';
export * from './events/rebuild-views.js';
export { VIEW_TABLES } from './events/stream-kinds.js';
export * from './events/stream.js';
export * from './ids.js';
export * from './incidents/index.js';
export * from './jobs/job-leases.js';
export * from './jobs/job-logs.js';
export * from './jobs/jobs.js';
export * from './keys/key-row.js';
export * from './keys/keys.js';
export * from './kubernetes/index.js';
export * from './leases/leader-leases.js';
export * from './members/identities.js';
export * from './members/invitations.js';
export * from './members/organizations.js';
export * from './members/principals.js';
export * from './members/rows.js';
export * from './members/users.js';
export * from './metrics/metrics-sources.js';
export * from './models/index.js';
export * from './names/names.js';
export * from './notifications/channels.js';
export * from './notifications/deliveries.js';
export * from './notifications/mail-server.js';
export * from './notifications/outbox.js';
export * from './notifications/rows.js';
export * from './oauth/oauth-records.js';
export * from './plans/plan-streams.js';
export * from './plans/plan-values.js';
export * from './plans/plans.js';
export * from './plans/waiting-plans.js';
export * from './previews/previews.js';
export * from './process/process-targets.js';
export * from './projects/projects.js';
export * from './projects/rows.js';
export * from './store.module.js';
export * from './repairs/repair-edits.js';
export * from './timeline/index.js';
export { mapPage } from './database/fragments.js';

/** Loaded only when asked for, so that a service on a real server never loads PGlite. */
export const embeddedDatabase = (): Promise<typeof import('./database/embedded.js')> =>
  import('./database/embedded.js');
