import { Module } from '@nestjs/common';
import { PlansModule } from '../plans/plans.module.js';
import { DeleteCommands } from './delete-commands.js';
import { PlacesModule } from './places.module.js';
import { ProjectCommands } from './project-commands.js';

@Module({ imports: [PlacesModule, PlansModule], providers: [DeleteCommands, ProjectCommands] })
export class ProjectsModule {}
