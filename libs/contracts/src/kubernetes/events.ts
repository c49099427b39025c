/** A controller that would undo a change to a field. */
export interface Owner {
  type: 'argo-cd' | 'flux' | 'keda' | 'operator' | 'flagger' | 'argo-rollouts';
  /** Its Application, Kustomization, ScaledObject, Canary, Rollout or resource, where that is known. */
  name?: string;
}

export interface Owners {
  /** Of all of the workload. */
  whole?: Owner;
  replicas?: Owner;
  image?: Owner;
  /** By variable. */
  env: Record<string, Owner>;
  /** Of every variable, also a new one. */
  allEnv?: Owner;
  /** Of the annotation by which Belay replaces pods. */
  restart?: Owner;
}

/** The tool that applies an object's manifest, and will do so again. */
export interface Source {
  /** `flux` is a Kustomization, and `helm-release` is Flux's HelmRelease. `kubectl` stands for any other apply. */
  tool: 'helm' | 'kubectl' | 'argo-cd' | 'flux' | 'helm-release';
  /** Of its release, Application, Kustomization or HelmRelease. */
  name?: string;
  namespace?: string;
}

/** What a workload's manifest defines, of the fields that Belay's record has. */
export interface DefinedFields {
  /** Or of a CronJob, `suspend`. */
  replicas: boolean;
  image: boolean;
  env: string[];
  /** It has `env: null`, which removes every variable. */
  clearsEnv?: true;
  /** The same, for the pod template's annotations. */
  clearsAnnotations?: true;
}

/** What the rules must know of a workload, so that no command waits for its cluster. */
export interface WorkloadFacts {
  uid: string;
  image: string;
  /** A keyed HMAC of the pod template, but for the parts that Belay writes. */
  template: string;
  paused: boolean;
  /** Its pods take a new template only when somebody deletes them. */
  onDelete: boolean;
  /** A StatefulSet's partition keeps every pod on its old template. */
  partitioned?: true;
  /** It has the annotation `belay/hold`. */
  held?: true;
  /** The rights that Belay lacks to change it, such as `patch deployments`. */
  lacking?: string[];
  helm: boolean;
  source?: Source & { defines: DefinedFields };
  owners: Owners;
  /** Variables that the cluster supplies, each with its source, such as `Secret db`. */
  supplied: Record<string, string>;
  /** Variables whose values come from a ConfigMap, each with its name. Some are `supplied` too. */
  configured: Record<string, string>;
}

export interface WorkloadSeen {
  type: 'workload.seen';
  facts: WorkloadFacts;
  state: 'running' | 'stopped' | 'unpaid' | 'expired';
}

/** The workload no longer exists, or no longer has the app's container. */
export interface WorkloadLost {
  type: 'workload.lost';
}

export type WorkloadEvent = WorkloadSeen | WorkloadLost;
