import { Module } from '@nestjs/common';
import { BuildsController } from './builds.controller.js';

@Module({ controllers: [BuildsController] })
export class DeploysModule {}
