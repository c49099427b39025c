import { Module } from '@nestjs/common';
import { AgentAuth } from './agent-auth.js';
import { AuditWriter } from './audit-writer.js';
import { CallMetrics } from './call-metrics.js';
import { Calls } from './calls.js';
import { LimitersModule } from './limiters.module.js';

/** What every call passes, from a person or from an agent: its id, its audit row and its metrics. */
@Module({
  imports: [LimitersModule],
  providers: [Calls, CallMetrics, AuditWriter, AgentAuth],
  exports: [Calls, CallMetrics, AgentAuth],
})
export class CallsModule {}
