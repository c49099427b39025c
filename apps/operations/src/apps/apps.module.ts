import { Module } from '@nestjs/common';
import { DeploysModule } from '../deploys/deploys.module.js';
import { PlacesModule } from '../projects/places.module.js';
import { RuntimesModule } from '../runtimes/runtimes.module.js';
import { TimelineModule } from '../timeline/timeline.module.js';
import { AppCommands } from './app-commands.js';

@Module({
  imports: [DeploysModule, PlacesModule, RuntimesModule, TimelineModule],
  providers: [AppCommands],
})
export class AppsModule {}
