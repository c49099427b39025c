import { Module } from '@nestjs/common';
import { KubernetesModule } from './kubernetes/kubernetes.module.js';
import { ProcessModule } from './process/process.module.js';
import { Runtimes } from './runtimes.js';

@Module({ imports: [KubernetesModule, ProcessModule], providers: [Runtimes], exports: [Runtimes] })
export class RuntimesModule {}
