import { Module } from '@nestjs/common';
import { AlertsModule } from './alerts/alerts.module.js';
import { ApiModule } from './api/api.module.js';
import { AppsModule } from './apps/apps.module.js';
import { AuditModule } from './audit/audit.module.js';
import { BillingModule } from './billing/billing.module.js';
import { ConnectionsModule } from './connections/connections.module.js';
import { DeploysModule } from './deploys/deploys.module.js';
import { DiagnosisModule } from './diagnosis/diagnosis.module.js';
import { EnvImportModule } from './env/env-import.module.js';
import { EnvModule } from './env/env.module.js';
import { IncidentsModule } from './incidents/incidents.module.js';
import { JobsModule } from './jobs/jobs.module.js';
import { KeysModule } from './keys/keys.module.js';
import { KubernetesModule } from './kubernetes/kubernetes.module.js';
import { LogsModule } from './logs/logs.module.js';
import { McpModule } from './mcp/mcp.module.js';
import { MembersModule } from './members/members.module.js';
import { MetricsModule } from './metrics/metrics.module.js';
import { ModelsModule } from './models/models.module.js';
import { NamesModule } from './names/names.module.js';
import { NotificationsModule } from './notifications/notifications.module.js';
import { OAuthModule } from './oauth/oauth.module.js';
import { PlansModule } from './plans/plans.module.js';
import { PreviewsModule } from './previews/previews.module.js';
import { ProjectsModule } from './projects/projects.module.js';
import { SsoModule } from './sso/sso.module.js';
import { TimelineModule } from './timeline/timeline.module.js';
import { UndoModule } from './undo/undo.module.js';

/** OpenAPI lists the routes in the order of these imports. */
@Module({
  imports: [
    MembersModule,
    SsoModule,
    EnvImportModule,
    ProjectsModule,
    AppsModule,
    KubernetesModule,
    JobsModule,
    DeploysModule,
    PlansModule,
    PreviewsModule,
    UndoModule,
    EnvModule,
    LogsModule,
    DiagnosisModule,
    TimelineModule,
    ConnectionsModule,
    OAuthModule,
    KeysModule,
    AuditModule,
    NamesModule,
    NotificationsModule,
    ModelsModule,
    BillingModule,
    IncidentsModule,
    AlertsModule,
    MetricsModule,
    McpModule,
    ApiModule,
  ],
})
export class GatewayModule {}
