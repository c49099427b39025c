import { Module } from '@nestjs/common';
import { AdoptedApps } from '#store';
import { EnvModule } from '../../env/env.module.js';
import { PlacesModule } from '../../projects/places.module.js';
import { SealedEdits } from '../../repairs/sealed-edits.js';
import { VaultModule } from '../../vault.module.js';
import { Adoptions } from './adoption/adoptions.js';
import { Discovery } from './adoption/discovery.js';
import { RuleCommands } from './adoption/rule-commands.js';
import { EnvSecrets } from './apply/env-secrets.js';
import { RepairSteps } from './apply/repair-steps.js';
import { Writer } from './apply/writer.js';
import { Clusters } from './cluster/clusters.js';
import { KubernetesInspector } from './inspect/kubernetes-inspector.js';
import { KubernetesRuntime } from './kubernetes-runtime.js';
import { MaskUpdater } from './observe/mask-updater.js';
import { Namespaces } from './observe/namespaces.js';
import { ObserveCommand } from './observe/observe-command.js';
import { Recorder } from './observe/recorder.js';
import { WorkloadChanges } from './observe/workload-changes.js';
import { WorkloadReader } from './observe/workload-reader.js';
import { PreviewWorkloads } from './previews/preview-workloads.js';
import { KubernetesRepairer } from './repair/kubernetes-repairer.js';
import { SpecReader } from './spec/spec-reader.js';
import { JobPauses } from './sync/job-pauses.js';
import { PauseWatch } from './sync/pause-watch.js';
import { ResumeCommand } from './sync/resume-command.js';
import { Syncs } from './sync/syncs.js';

@Module({
  imports: [EnvModule, PlacesModule, VaultModule],
  providers: [
    AdoptedApps,
    Adoptions,
    Clusters,
    Discovery,
    EnvSecrets,
    JobPauses,
    KubernetesInspector,
    KubernetesRepairer,
    KubernetesRuntime,
    MaskUpdater,
    Namespaces,
    ObserveCommand,
    PauseWatch,
    PreviewWorkloads,
    Recorder,
    RepairSteps,
    ResumeCommand,
    RuleCommands,
    SealedEdits,
    SpecReader,
    Syncs,
    WorkloadChanges,
    WorkloadReader,
    Writer,
  ],
  exports: [Clusters, KubernetesRuntime, Namespaces],
})
export class KubernetesModule {}
