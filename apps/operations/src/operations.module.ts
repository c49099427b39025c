import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { vaultUnder } from '#service';
import { AppCommands } from './apps/app-commands.js';
import { AuditChain } from './audit/chain.js';
import { BILLING } from './billing/providers.js';
import { ConnectionCommands } from './connections/connection-commands.js';
import { DeployCommands } from './deploys/deploy-commands.js';
import { GitCredentials } from './deploys/git-credentials.js';
import { EnvCommands } from './env/env-commands.js';
import { EnvComparison } from './env/env-comparison.js';
import { EnvValues } from './env/env-values.js';
import { Executor } from './execution/executor.js';
import { Handlers } from './execution/handlers.js';
import { Idempotency } from './execution/idempotency.js';
import { RpcController } from './execution/rpc.controller.js';
import { Housekeeping } from './housekeeping.js';
import { INCIDENTS } from './incidents/providers.js';
import { JobCommands } from './jobs/job-commands.js';
import { JobWorker } from './jobs/job-worker.js';
import { ProgressCommand } from './jobs/progress-command.js';
import { KeyCommands } from './keys/key-commands.js';
import { KUBERNETES } from './runtimes/kubernetes/providers.js';
import { Evidence } from './logs/evidence.js';
import { KeptLogs } from './logs/kept-logs.js';
import { LogQueries } from './logs/log-queries.js';
import { Masks } from './logs/masks.js';
import { Notes } from './logs/notes.js';
import { InvitationCommands } from './members/invitation-commands.js';
import { MemberCommands } from './members/member-commands.js';
import { ModelCommands } from './models/model-commands.js';
import { AppMonitor } from './monitor/app-monitor.js';
import { ChannelCommands } from './notifications/channel-commands.js';
import { PLANNING } from './plans/providers.js';
import { PREVIEWING } from './previews/providers.js';
import { Builder } from './runtimes/process/build/builder.js';
import { ProcessRuntime } from './runtimes/process/process-runtime.js';
import { Supervisor } from './runtimes/process/supervisor.js';
import { ProjectCommands } from './projects/project-commands.js';
import { Runtimes } from './runtimes/runtimes.js';

@Module({
  imports: [DiscoveryModule],
  controllers: [RpcController],
  providers: [
    vaultUnder('BELAY_ENCRYPTION_KEY'),
    Handlers,
    Executor,
    Idempotency,
    Housekeeping,
    AuditChain,
    ProjectCommands,
    AppCommands,
    ConnectionCommands,
    KeyCommands,
    ChannelCommands,
    ModelCommands,
    MemberCommands,
    InvitationCommands,
    JobCommands,
    DeployCommands,
    GitCredentials,
    ...PLANNING,
    ...PREVIEWING,
    ProgressCommand,
    JobWorker,
    EnvCommands,
    EnvValues,
    EnvComparison,
    LogQueries,
    Evidence,
    KeptLogs,
    Masks,
    Notes,
    AppMonitor,
    Runtimes,
    ProcessRuntime,
    Builder,
    Supervisor,
    ...KUBERNETES,
    ...BILLING,
    ...INCIDENTS,
  ],
})
export class OperationsModule {}
