import { AdoptedApps } from '#store';
import { Clusters } from './cluster/clusters.js';
import { Discovery } from './discovery.js';
import { KubernetesRuntime } from './kubernetes-runtime.js';
import { PreviewWorkloads } from './previews/preview-workloads.js';
import { Adoptions } from './observe/adoptions.js';
import { Namespaces } from './observe/namespaces.js';
import { Recorder } from './observe/recorder.js';
import { ObserveCommand } from './observe/observe-command.js';
import { WorkloadReader } from './observe/workload-reader.js';
import { WorkloadChanges } from './observe/workload-changes.js';
import { EnvSecrets } from './apply/env-secrets.js';

export const KUBERNETES = [
  AdoptedApps,
  Adoptions,
  Clusters,
  Discovery,
  EnvSecrets,
  KubernetesRuntime,
  Namespaces,
  PreviewWorkloads,
  Recorder,
  ObserveCommand,
  WorkloadReader,
  WorkloadChanges,
];
