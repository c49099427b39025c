import { Module } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
import { LogsModule } from '../logs/logs.module.js';
import { VaultModule } from '../vault.module.js';
import { Executor } from './executor.js';
import { Handlers } from './handlers.js';
import { Idempotency } from './idempotency.js';
import { RpcController } from './rpc.controller.js';

@Module({
  imports: [DiscoveryModule, LogsModule, VaultModule],
  controllers: [RpcController],
  providers: [Executor, Handlers, Idempotency],
  exports: [Executor, Handlers],
})
export class ExecutionModule {}
