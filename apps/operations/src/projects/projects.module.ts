import { Module } from '@nestjs/common';
import { ProjectCommands } from './project-commands.js';

@Module({ providers: [ProjectCommands] })
export class ProjectsModule {}
