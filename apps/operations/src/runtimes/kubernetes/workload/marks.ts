import type { KubernetesObject, V1Container } from '@kubernetes/client-node';
import { annotationsOf } from './metadata.js';

/** The annotations that Belay keeps on a workload. None holds a value. */
export const MARKS = {
  /** What the last patch was for. Job ids are never reused, so a job knows its own patch. */
  revision: 'belay/revision',
  fence: 'belay/fence',
  /** The count to start with again. */
  replicas: 'belay/replicas',
  /** The variables' order before some were removed: one that is put back goes where it stood. */
  envOrder: 'belay/env-order',
  /** The variables that the last patch set to a literal. Any other literal is somebody else's. */
  literals: 'belay/literals',
  /** The image that Belay last asked for, and the one that was stored. A webhook may make them differ. */
  image: 'belay/image',
  /** On each object that a repair has written: its id. Only what bears it is taken back. */
  repair: 'belay/repair',
  /** On each object of which a chart or git owned a field that Belay has written: those fields. */
  overridden: 'belay/overridden',
  /** On the pod template: the job that last replaced the pods. */
  restartedBy: 'belay/restarted-by',
  /** What that said before, so that going back gives the very template that the old pods have. */
  restartedBefore: 'belay/restarted-before',
} as const;

/** A person's own: it keeps agents from changing the workload, whatever its value. */
export const isHeld = (workload: KubernetesObject): boolean =>
  'belay/hold' in annotationsOf(workload);

export const isPatchedFor = (workload: KubernetesObject, applyId: string): boolean =>
  annotationsOf(workload)[MARKS.revision] === applyId;

/** The container's image, by the name under which Belay asked for it. */
export function imageOf(
  workload: KubernetesObject,
  { image }: Pick<V1Container, 'image'> = {},
): string {
  const [asked = '', stored] = annotationsOf(workload)[MARKS.image]?.split(' ') ?? [];
  return image === stored ? asked : (image ?? '');
}

export const writtenImageOf = (workload: KubernetesObject): string | undefined =>
  annotationsOf(workload)[MARKS.image]?.split(' ')[1];

export const APP_LABEL = 'belay/app';

/** For all that Belay makes for an app. */
export const labelsOf = (appId: string): Record<string, string> => ({
  'app.kubernetes.io/managed-by': 'belay',
  [APP_LABEL]: appId,
});

const ANY_APPS_SECRET = /^belay-app-[0-9a-z]{26}-[0-9a-f]{16}$/;

export const isBelaysSecret = (name: string): boolean => ANY_APPS_SECRET.test(name);

export const secretPrefix = (appId: string): string => `belay-${appId.replace('_', '-')}-`;
