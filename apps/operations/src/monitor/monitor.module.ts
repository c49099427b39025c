import { Module } from '@nestjs/common';
import { ExecutionModule } from '../execution/execution.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { AppMonitor } from './app-monitor.js';

@Module({ imports: [ExecutionModule, RuntimesModule, TimelineModule], providers: [AppMonitor] })
export class MonitorModule {}
