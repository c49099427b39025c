import { Injectable } from '@nestjs/common';
import type { RuntimeConfig } from '#contracts';
import { OperationsOptions } from '../options.js';
import { KubernetesRuntime } from './kubernetes/kubernetes-runtime.js';
import { ProcessRuntime } from './process/process-runtime.js';
import type { Runtime } from './runtime.js';

@Injectable()
export class Runtimes {
  private readonly byKind: Record<RuntimeConfig['kind'], Runtime>;

  constructor(process: ProcessRuntime, kubernetes: KubernetesRuntime, options: OperationsOptions) {
    this.byKind = { process, kubernetes, ...options.runtimes };
  }

  of({ runtime }: { runtime: RuntimeConfig }): Runtime {
    return this.byKind[runtime.kind];
  }
}
