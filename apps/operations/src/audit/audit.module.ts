import { Module } from '@nestjs/common';
import { VaultModule } from '../vault.module.js';
import { AuditChain } from './chain.js';

@Module({ imports: [VaultModule], providers: [AuditChain], exports: [AuditChain] })
export class AuditModule {}
