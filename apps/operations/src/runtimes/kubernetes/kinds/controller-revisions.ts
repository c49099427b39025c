import type {
  KubernetesObject,
  V1ControllerRevision,
  V1StatefulSet,
} from '@kubernetes/client-node';
import { createdAt, nameOf } from '../workload/metadata.js';
import type { Revision } from './rules.js';

export const revisionOf = (kept: V1ControllerRevision): Revision => ({
  name: nameOf(kept),
  number: kept.revision,
  template: (kept.data as V1StatefulSet | undefined)?.spec?.template ?? {},
  at: createdAt(kept),
});

/** On a StatefulSet's pod this is the revision's whole name, and on a DaemonSet's only its end. */
export const hashOf = ({ metadata }: KubernetesObject): string | undefined =>
  metadata?.labels?.['controller-revision-hash'];
