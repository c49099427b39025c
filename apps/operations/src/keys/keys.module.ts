import { Module } from '@nestjs/common';
import { KeyCommands } from './key-commands.js';

@Module({ providers: [KeyCommands] })
export class KeysModule {}
