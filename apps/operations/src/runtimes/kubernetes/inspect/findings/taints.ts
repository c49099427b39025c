import type { V1Node, V1PodSpec, V1Taint, V1Toleration } from '@kubernetes/client-node';
import { namesInWords } from '#domain';
import { nameOf } from '../../workload/metadata.js';
import { matches } from '../../workload/selectors.js';

const TAINTS_NAMED = 3;

/** The taints that keep a pod off the nodes that it asks for. Without the nodes, what it tolerates. */
export function taintsInTheWay(spec: V1PodSpec | undefined, nodes: V1Node[] | undefined): string {
  const tolerations = spec?.tolerations ?? [];
  if (!nodes) return toleratedOnly(tolerations);

  const nodesByTaint = new Map<string, string[]>();
  for (const node of nodes.filter((each) => isAskedFor(each, spec))) {
    for (const taint of node.spec?.taints ?? []) {
      if (taint.effect === 'PreferNoSchedule' || tolerations.some((each) => tolerates(each, taint)))
        continue;
      const words = `${pairOf(taint)}:${taint.effect}`;
      nodesByTaint.set(words, [...(nodesByTaint.get(words) ?? []), nameOf(node)]);
    }
  }
  return [...nodesByTaint]
    .sort(([, one], [, other]) => other.length - one.length)
    .slice(0, TAINTS_NAMED)
    .map(
      ([taint, names]) => `It does not tolerate the taint ${taint} of ${namesInWords(names, 2)}.`,
    )
    .join(' ');
}

const pairOf = ({ key = 'any', value }: V1Taint | V1Toleration): string =>
  value ? `${key}=${value}` : key;

/** The server gives every pod two tolerations of its own. */
function toleratedOnly(tolerations: V1Toleration[]): string {
  const own = tolerations.filter(({ key }) => !key?.startsWith('node.kubernetes.io/')).map(pairOf);
  return own.length > 0 ? `It tolerates only ${own.join(', ')}.` : 'It tolerates no taint.';
}

const tolerates = ({ key, operator, value = '', effect }: V1Toleration, taint: V1Taint): boolean =>
  (!effect || effect === taint.effect) &&
  (!key || key === taint.key) &&
  (operator === 'Exists' || value === (taint.value ?? ''));

/** A term that compares numbers is taken to hold. */
function isAskedFor({ metadata }: V1Node, spec: V1PodSpec | undefined): boolean {
  const labels = metadata?.labels ?? {};
  const { nodeSelectorTerms = [{}] } =
    spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? {};
  return nodeSelectorTerms.some(({ matchExpressions: all = [] }) => {
    const matchExpressions = all.filter(({ operator }) => operator !== 'Gt' && operator !== 'Lt');
    return matches({ matchLabels: spec?.nodeSelector, matchExpressions }, labels);
  });
}
