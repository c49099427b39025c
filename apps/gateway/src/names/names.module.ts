import { Module } from '@nestjs/common';
import { NamesController } from './names.controller.js';

@Module({ controllers: [NamesController] })
export class NamesModule {}
