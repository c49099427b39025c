import type { V1PersistentVolumeClaim, V1PodSpec } from '@kubernetes/client-node';
import { type RawFinding, sentences, type Topic } from '#domain';
import { named } from '../../workload/metadata.js';
import { allContainers, claimNamesIn } from '../../workload/pods.js';
import { selectorInWords } from '../../workload/selectors.js';
import type { Facts } from './facts.js';
import { taintsInTheWay } from './taints.js';

/** The scheduler says which of its filters refused the nodes, and not what the pod had asked for. */
const CONSTRAINTS: {
  when: RegExp;
  topics: Topic[];
  words: (spec: V1PodSpec | undefined, facts: Facts) => string | undefined;
}[] = [
  { when: /Insufficient/, topics: ['resources', 'replicas'], words: describeRequests },
  { when: /node affinity\/selector/, topics: ['scheduling'], words: describeNodeChoice },
  {
    when: /pod (anti-)?affinity|topology spread/,
    topics: ['scheduling', 'replicas'],
    words: describeSpread,
  },
  { when: /free ports/, topics: ['scheduling', 'replicas'], words: describeHostPorts },
  {
    when: /volume/i,
    topics: ['volumes'],
    words: (spec, { claims }) => describeClaims(spec, claims),
  },
  // Last, since most clusters have some tainted nodes that the pod was never meant for.
  {
    when: /taint/,
    topics: ['scheduling'],
    words: (spec, { nodes }) => taintsInTheWay(spec, nodes),
  },
];

/** What a pod asks of a node, as far as the scheduler's message says that it was not met. */
export function unmetConstraints(
  message: string,
  spec: V1PodSpec | undefined,
  facts: Facts,
): Partial<Pick<RawFinding, 'statement' | 'topics'>> {
  const unmet = CONSTRAINTS.filter(({ when }) => when.test(message))
    .map(({ topics, words }) => ({ topics, text: words(spec, facts) }))
    .filter(({ text }) => text);
  if (unmet.length === 0) return {};
  return {
    statement: sentences(...unmet.map(({ text }) => text)),
    topics: unmet.flatMap(({ topics }) => topics),
  };
}

export function describeRequests(spec: V1PodSpec | undefined): string {
  const each = allContainers(spec).map(
    ({ name, resources }) =>
      `${name} requests ${selectorInWords(resources?.requests) || 'nothing'}`,
  );
  return `Container ${each.join('; ')}.`;
}

function describeNodeChoice(spec: V1PodSpec | undefined): string | undefined {
  const terms =
    spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution
      ?.nodeSelectorTerms ?? [];
  const required = terms
    .flatMap(({ matchExpressions = [], matchFields = [] }) => [...matchExpressions, ...matchFields])
    .map(({ key, operator, values = [] }) => `${key} ${operator} ${values.join()}`.trim());
  return sentences(
    spec?.nodeSelector && `Its nodeSelector is ${selectorInWords(spec.nodeSelector)}.`,
    required.length > 0 && `Its node affinity requires ${required.join('; ')}.`,
  );
}

/** Their label selectors are left out, since those may name other apps. */
function describeSpread({
  affinity,
  topologySpreadConstraints = [],
}: Partial<V1PodSpec> = {}): string {
  const rules = {
    'pod affinity': affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution,
    'pod anti-affinity': affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution,
    'topology spread': topologySpreadConstraints.filter(
      ({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule',
    ),
  };
  return sentences(
    ...Object.entries(rules).map(
      ([rule, terms = []]) =>
        terms.length > 0 &&
        `It requires ${rule} by ${terms.map(({ topologyKey }) => topologyKey).join()}.`,
    ),
  );
}

function describeHostPorts(spec: V1PodSpec | undefined): string {
  const ports = allContainers(spec).flatMap(({ ports: each = [] }) =>
    each.flatMap(({ hostPort }) => hostPort ?? []),
  );
  return `It needs the host port ${ports.join(', ')}.`;
}

export function describeClaims(
  spec: V1PodSpec | undefined,
  claims: V1PersistentVolumeClaim[] | undefined,
): string {
  return sentences(
    ...claimNamesIn(spec).map((name) => {
      if (!claims) return `It needs the claim ${name}.`;
      const claim = named(claims, name);
      if (!claim) return `The claim ${name} does not exist.`;
      return `The claim ${name} is ${claim.status?.phase}, with the storage class ${claim.spec?.storageClassName || 'none'}.`;
    }),
  );
}
