import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { vaultUnder } from '#service';
import { CallInterceptor } from './api/call.interceptor.js';
import { MemberGuard } from './api/member.guard.js';
import { ProblemFilter } from './api/problems.js';
import { AppsController } from './apps/apps.controller.js';
import { AuditWriter } from './calls/audit-writer.js';
import { AuditController } from './audit/audit.controller.js';
import { WalletController } from './billing/wallet.controller.js';
import { AgentAuth } from './calls/agent-auth.js';
import { CallMetrics } from './calls/call-metrics.js';
import { Calls } from './calls/calls.js';
import { ConnectionsController } from './connections/connections.controller.js';
import { BuildsController } from './deploys/builds.controller.js';
import { EnvImportController } from './env/env-import.controller.js';
import { EnvController } from './env/env.controller.js';
import { Budgets } from './guard/budgets.js';
import { Guard } from './guard/guard.js';
import { RateLimitNotices } from './guard/rate-limit-notices.js';
import { IncidentsController } from './incidents/incidents.controller.js';
import { JobsController } from './jobs/jobs.controller.js';
import { KeysController } from './keys/keys.controller.js';
import { WorkloadsController } from './kubernetes/workloads.controller.js';
import { Diagnoses } from './logs/diagnoses.js';
import { LogsController } from './logs/logs.controller.js';
import { McpAuth } from './mcp/mcp-auth.js';
import { McpEndpoint } from './mcp/endpoint.js';
import { McpHandler } from './mcp/mcp-handler.js';
import { Protocol } from './mcp/protocol.js';
import { AccountController } from './members/account.controller.js';
import { Accounts } from './members/accounts.js';
import { InvitationsController } from './members/invitations.controller.js';
import { MembersController } from './members/members.controller.js';
import { Passwords } from './members/passwords.js';
import { SessionController } from './members/session.controller.js';
import { Sessions } from './members/sessions.js';
import { Completions } from './models/completions.js';
import { UpstreamAborts } from './models/upstream-aborts.js';
import { ModelsEndpoint } from './models/endpoint.js';
import { ModelsController } from './models/models.controller.js';
import { ChannelsController } from './notifications/channels.controller.js';
import { ConsentsController } from './oauth/consents.controller.js';
import { OAuthEndpoints } from './oauth/endpoints.js';
import { authorizationServer } from './oauth/provider.js';
import { PlansController } from './plans/plans.controller.js';
import { PreviewsController } from './previews/previews.controller.js';
import { ProjectsController } from './projects/projects.controller.js';
import { ToolServices } from './tools/services.js';

@Module({
  controllers: [
    SessionController,
    AccountController,
    MembersController,
    InvitationsController,
    EnvImportController,
    ProjectsController,
    AppsController,
    WorkloadsController,
    JobsController,
    BuildsController,
    PlansController,
    PreviewsController,
    EnvController,
    LogsController,
    ConnectionsController,
    ConsentsController,
    KeysController,
    AuditController,
    ChannelsController,
    ModelsController,
    WalletController,
    IncidentsController,
  ],
  providers: [
    vaultUnder('BELAY_INTEGRATIONS_KEY'),
    { provide: APP_GUARD, useClass: MemberGuard },
    { provide: APP_INTERCEPTOR, useClass: CallInterceptor },
    { provide: APP_FILTER, useClass: ProblemFilter },
    Calls,
    CallMetrics,
    AuditWriter,
    Accounts,
    Sessions,
    Passwords,
    Diagnoses,
    authorizationServer,
    OAuthEndpoints,
    McpEndpoint,
    McpAuth,
    McpHandler,
    Protocol,
    AgentAuth,
    ModelsEndpoint,
    Completions,
    UpstreamAborts,
    Guard,
    Budgets,
    RateLimitNotices,
    ToolServices,
  ],
})
export class GatewayModule {}
