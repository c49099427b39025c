import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/audit.module.js';
import { Housekeeping } from './housekeeping.js';

@Module({ imports: [AuditModule], providers: [Housekeeping] })
export class HousekeepingModule {}
