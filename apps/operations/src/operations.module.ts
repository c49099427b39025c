import { Module } from '@nestjs/common';
import { AlertsModule } from './alerts/alerts.module.js';
import { AppsModule } from './apps/apps.module.js';
import { BillingModule } from './billing/billing.module.js';
import { ConnectionsModule } from './connections/connections.module.js';
import { DeploysModule } from './deploys/deploys.module.js';
import { DiagnosisModule } from './diagnosis/diagnosis.module.js';
import { EnvCommandsModule } from './env/env-commands.module.js';
import { ExecutionModule } from './execution/execution.module.js';
import { HousekeepingModule } from './housekeeping/housekeeping.module.js';
import { IncidentsModule } from './incidents/incidents.module.js';
import { JobsModule } from './jobs/jobs.module.js';
import { KeysModule } from './keys/keys.module.js';
import { LogsModule } from './logs/logs.module.js';
import { MembersModule } from './members/members.module.js';
import { MetricsModule } from './metrics/metrics.module.js';
import { ModelsModule } from './models/models.module.js';
import { MonitorModule } from './monitor/monitor.module.js';
import { NotificationsModule } from './notifications/notifications.module.js';
import { PlansModule } from './plans/plans.module.js';
import { PreviewsModule } from './previews/previews.module.js';
import { ProjectsModule } from './projects/projects.module.js';
import { RuleWatchModule } from './runtimes/rule-watch.module.js';
import { TimelineModule } from './timeline/timeline.module.js';
import { UndoModule } from './undo/undo.module.js';

@Module({
  imports: [
    AlertsModule,
    AppsModule,
    BillingModule,
    ConnectionsModule,
    DeploysModule,
    DiagnosisModule,
    EnvCommandsModule,
    ExecutionModule,
    HousekeepingModule,
    IncidentsModule,
    JobsModule,
    KeysModule,
    LogsModule,
    MembersModule,
    MetricsModule,
    ModelsModule,
    MonitorModule,
    NotificationsModule,
    PlansModule,
    PreviewsModule,
    UndoModule,
    ProjectsModule,
    RuleWatchModule,
    TimelineModule,
  ],
})
export class OperationsModule {}
