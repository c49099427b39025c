import type { KubernetesObject } from '@kubernetes/client-node';
import { FLUX } from '../sources/source.js';
import { MARKS } from '../workload/marks.js';
import { annotationsOf, nameOf } from '../workload/metadata.js';

/** These hold a copy of the manifest, or describe only the original object. */
const NOT_FOR_A_COPY = [
  'kubectl.kubernetes.io/last-applied-configuration',
  MARKS.repair,
  MARKS.overridden,
  `${FLUX}/reconcile`,
];

/** The metadata under which an object is made again. By it Helm knows the object for its own. */
export function identityOf(object: KubernetesObject): { metadata: object } {
  const annotations = Object.entries(annotationsOf(object)).filter(
    ([key]) => !NOT_FOR_A_COPY.includes(key),
  );
  const labels = object.metadata?.labels;
  return {
    metadata: { name: nameOf(object), labels, annotations: Object.fromEntries(annotations) },
  };
}
