import { Module } from '@nestjs/common';
import { ExecutionModule } from '../execution/execution.module.js';
import { RuleRuns } from './kubernetes/adoption/rule-runs.js';
import { RuleWatch } from './kubernetes/adoption/rule-watch.js';
import { KubernetesModule } from './kubernetes/kubernetes.module.js';

/** Apart from its runtime's module, because it sends commands, and the executor needs the runtimes. */
@Module({ imports: [ExecutionModule, KubernetesModule], providers: [RuleRuns, RuleWatch] })
export class RuleWatchModule {}
