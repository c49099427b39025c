import type { KubernetesRuntime, WorkloadEvent } from '#contracts';
import type { App } from '../apps/app.js';
import { releaseOfImage } from '../deploys/versions.js';

/** Adoption settles the cluster and the container, so that a changed default moves no app. */
export type Placement = Required<
  Pick<KubernetesRuntime, 'cluster' | 'namespace' | 'workload' | 'container'>
>;

export function placementOf({ id, runtime }: Pick<App, 'id' | 'runtime'>): Placement {
  if (runtime.kind !== 'kubernetes' || !runtime.cluster || !runtime.container) {
    throw new Error(`${id} has adopted no workload`);
  }
  const { cluster, namespace, workload, container } = runtime;
  return { cluster, namespace, workload, container };
}

export function evolveWorkload(app: App, event: WorkloadEvent): App {
  if (event.type === 'workload.lost') {
    return { ...app, workload: app.workload && { ...app.workload, lost: true } };
  }
  const { facts, state } = event;
  return {
    ...app,
    state,
    // Scaled from outside, it no longer shows what a job left half-way.
    interrupted: state === app.state ? app.interrupted : undefined,
    release: releaseOfImage(facts.image),
    workload: { facts, lost: false },
  };
}
