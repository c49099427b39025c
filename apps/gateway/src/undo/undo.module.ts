import { Module } from '@nestjs/common';
import { UndoController } from './undo.controller.js';

@Module({ controllers: [UndoController] })
export class UndoModule {}
