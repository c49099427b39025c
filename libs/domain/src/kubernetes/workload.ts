import type { JobEvent, KubernetesRuntime, WorkloadEvent } from '#contracts';
import { type App, bringsRelease } from '../apps/app.js';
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

/** Variables in which the record is ahead of the workload, so that a difference is nobody's change. */
export const pendingNames = ({ unsettled, lastRan }: App): string[] => [
  ...new Set([...unsettled.variables, ...Object.keys(lastRan.variables)]),
];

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
    lastRan: { ...app.lastRan, release: undefined },
    unsettled: { ...app.unsettled, release: false },
    workload: { facts, lost: false },
  };
}

export function trackUnsettled(app: App, event: JobEvent): App {
  const { unsettled, job } = app;
  if (job && event.type === 'job.began') {
    const release = unsettled.release || bringsRelease(job);
    return { ...app, unsettled: { variables: pendingNames(app), release } };
  }
  if (event.type !== 'job.ended') return app;
  if (event.inEffect) return { ...app, unsettled: { variables: [], release: false } };
  // A stop writes the image, but no variables.
  return event.status === 'succeeded'
    ? { ...app, unsettled: { ...unsettled, release: false } }
    : app;
}
