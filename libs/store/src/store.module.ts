import { Global, Module } from '@nestjs/common';
import { Alerts, AlertSources } from './alerts/index.js';
import { Apps } from './apps/apps.js';
import { Leftovers } from './apps/leftovers.js';
import { Observations } from './apps/observations.js';
import { AuditChains } from './audit/audit-chains.js';
import { AuditLog } from './audit/audit-log.js';
import { Wallets } from './billing/index.js';
import { Connections } from './connections/connections.js';
import { EnvChanges } from './env/env-changes.js';
import { Keyring } from './env/keyring.js';
import { SecretValues } from './env/secret-values.js';
import { Backlog } from './events/backlog.js';
import { CommittedCalls } from './events/committed-calls.js';
import { EventStore } from './events/event-store.js';
import {
  Checks,
  DownApps,
  EndedIncidents,
  IncidentRecords,
  Incidents,
  OpenIncidents,
} from './incidents/index.js';
import { JobLeases } from './jobs/job-leases.js';
import { JobLogs } from './jobs/job-logs.js';
import { Jobs } from './jobs/jobs.js';
import { Keys } from './keys/keys.js';
import { LeaderLeases } from './leases/leader-leases.js';
import { Identities } from './members/identities.js';
import { Invitations } from './members/invitations.js';
import { Organizations } from './members/organizations.js';
import { Principals } from './members/principals.js';
import { Users } from './members/users.js';
import { AdoptionRules, Overrides, SyncPauses } from './kubernetes/index.js';
import { MetricsSources } from './metrics/metrics-sources.js';
import { Models, ModelSpend } from './models/index.js';
import { Names } from './names/names.js';
import { Channels } from './notifications/channels.js';
import { Deliveries } from './notifications/deliveries.js';
import { MailServer } from './notifications/mail-server.js';
import { Outbox } from './notifications/outbox.js';
import { OAuthRecords } from './oauth/oauth-records.js';
import { Releases } from './deploys/releases.js';
import { PlanValues } from './plans/plan-values.js';
import { Plans } from './plans/plans.js';
import { WaitingPlans } from './plans/waiting-plans.js';
import { Previews } from './previews/previews.js';
import { ProcessTargets } from './process/process-targets.js';
import { Projects } from './projects/projects.js';
import { RepairEdits } from './repairs/repair-edits.js';
import { Changes, Timelines } from './timeline/index.js';

const STORES = [
  AdoptionRules,
  Alerts,
  AlertSources,
  Apps,
  AuditChains,
  AuditLog,
  Backlog,
  Changes,
  Channels,
  Checks,
  CommittedCalls,
  Connections,
  Deliveries,
  DownApps,
  EndedIncidents,
  LeaderLeases,
  EnvChanges,
  EventStore,
  Identities,
  IncidentRecords,
  Incidents,
  Invitations,
  JobLeases,
  JobLogs,
  Jobs,
  Keyring,
  Keys,
  Leftovers,
  MailServer,
  MetricsSources,
  Models,
  ModelSpend,
  Names,
  OAuthRecords,
  Observations,
  OpenIncidents,
  Organizations,
  Outbox,
  Overrides,
  Plans,
  PlanValues,
  Previews,
  Principals,
  ProcessTargets,
  Projects,
  Releases,
  RepairEdits,
  SecretValues,
  SyncPauses,
  Timelines,
  Users,
  WaitingPlans,
  Wallets,
];

/** Needs a `Database` from whoever starts the service. */
@Global()
@Module({ providers: STORES, exports: STORES })
export class StoreModule {}
