import { Module } from '@nestjs/common';
import { DeploysModule } from '../deploys/deploys.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { AppCommands } from './app-commands.js';

@Module({ imports: [DeploysModule, RuntimesModule, TimelineModule], providers: [AppCommands] })
export class AppsModule {}
