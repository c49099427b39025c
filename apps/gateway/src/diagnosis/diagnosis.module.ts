import { Module } from '@nestjs/common';
import { Diagnoses } from './diagnoses.js';
import { DiagnosisController } from './diagnosis.controller.js';
import { Handovers } from './handovers.js';
import { NextCalls } from './next-calls.js';

@Module({
  controllers: [DiagnosisController],
  providers: [Diagnoses, Handovers, NextCalls],
  exports: [Diagnoses],
})
export class DiagnosisModule {}
