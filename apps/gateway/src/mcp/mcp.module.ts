import { Module } from '@nestjs/common';
import { CallsModule } from '../calls/calls.module.js';
import { LimitersModule } from '../calls/limiters.module.js';
import { GuardModule } from '../guard/guard.module.js';
import { McpEndpoint } from './endpoint.js';
import { McpAuth } from './mcp-auth.js';
import { McpHandler } from './mcp-handler.js';
import { Protocol } from './protocol.js';

@Module({
  imports: [CallsModule, GuardModule, LimitersModule],
  providers: [McpEndpoint, McpAuth, McpHandler, Protocol],
})
export class McpModule {}
