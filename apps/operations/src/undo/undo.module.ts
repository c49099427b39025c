import { Module } from '@nestjs/common';
import { RepairsModule } from '../repairs/repairs.module.js';
import { UndoCommand } from './undo-command.js';

@Module({ imports: [RepairsModule], providers: [UndoCommand] })
export class UndoModule {}
