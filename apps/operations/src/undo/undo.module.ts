import { Module } from '@nestjs/common';
import { RepairsModule } from '../repairs/repairs.module.js';
import { UndoCommand } from './undo-command.js';
import { UndoDrafts } from './undo-drafts.js';

@Module({ imports: [RepairsModule], providers: [UndoCommand, UndoDrafts] })
export class UndoModule {}
