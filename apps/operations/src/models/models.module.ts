import { Module } from '@nestjs/common';
import { ModelCommands } from './model-commands.js';

@Module({ providers: [ModelCommands] })
export class ModelsModule {}
