import type { V1Container, V1PersistentVolumeClaim, V1PodSpec } from '@kubernetes/client-node';
import type { CauseKind } from '#contracts';
import { namesInWords, type RawFinding, sentences, type Snapshot, type Topic } from '#domain';
import { commandLine } from '../../../command-line.js';
import { type ConfigValue, keysOf } from '../../spec/config-objects.js';
import { named } from '../../spec/related.js';
import { allContainers, claimNamesIn, containerNamed } from '../../workload/pods.js';
import { configReferences } from '../../workload/references.js';
import { selectorInWords } from '../../workload/selectors.js';
import { referenceTo, templateOf } from '../../workload/workload.js';
import { probesInWords } from '../words.js';
import type { Facts } from './facts.js';
import { taintsInTheWay } from './taints.js';

interface Subject {
  spec?: V1PodSpec;
  container?: V1Container;
  /** What the kubelet, the scheduler or a controller says. */
  message: string;
}

type Obstacle = Partial<
  Pick<RawFinding, 'statement' | 'settings' | 'topics' | 'objects' | 'relief'>
>;

/** For each cause, what in the pod's spec is in the way, by name and value. */
export const OBSTACLES: Partial<Record<CauseKind, (subject: Subject, facts: Facts) => Obstacle>> = {
  'image-pull'({ spec, container }, { current }) {
    const objects = (spec?.imagePullSecrets ?? []).map(({ name }) => `secret/${name}`);
    const missing = objects.filter((object) => current?.objects[object]?.missing);
    const lacks = missing.length > 0 && `Its pull Secret is missing: ${namesInWords(missing)}.`;
    return { statement: sentences(`Its image is ${container?.image}.`, lacks), objects };
  },
  'missing-config'({ spec, message }, { current }) {
    const missing = missingConfig(spec, current);
    if (missing) return missing;
    const words = message.split(/[^\w.-]+/);
    const objects = [
      ...new Set(
        configReferences(spec)
          .filter(({ name }) => words.includes(name))
          .map(referenceTo),
      ),
    ];
    return objects.length > 0 ? { statement: `It needs ${namesInWords(objects)}.`, objects } : {};
  },
  'out-of-memory'({ container }, { tree }) {
    const limit = container?.resources?.limits?.memory;
    if (!limit) return { statement: 'It has no memory limit, so its node ran out.' };
    const asked = containerNamed(templateOf(tree.workload), container.name)?.resources?.limits
      ?.memory;
    const isGiven = !asked && 'Its template sets none: a LimitRange or a webhook may have.';
    const relief = { container: container.name, memoryLimit: limit };
    return { statement: sentences(`Its memory limit is ${limit}.`, isGiven), relief };
  },
  'cannot-start': ({ container }) => ({ settings: commandOf(container) }),
  'init-container': ({ container }) => ({
    settings: [...commandOf(container), ...probesOf(container)],
  }),
  'health-check': ({ container }) => ({ settings: probesOf(container) }),
  volume: ({ spec }, { claims }) => ({ statement: claimsOf(spec, claims) }),
  quota: ({ spec }) => ({ statement: requestsOf(spec) }),
  unschedulable(subject, facts) {
    const fitting = CONSTRAINTS.filter(({ when }) => when.test(subject.message));
    const said = fitting
      .map(({ topics, words }) => ({ topics, text: words(subject.spec, facts) }))
      .filter(({ text }) => text);
    if (said.length === 0) return {};
    return {
      statement: sentences(...said.map(({ text }) => text)),
      topics: said.flatMap(({ topics }) => topics),
    };
  },
};

/** The scheduler says which of its filters refused the nodes, and not what the pod had asked for. */
const CONSTRAINTS: {
  when: RegExp;
  topics: Topic[];
  words: (spec: V1PodSpec | undefined, facts: Facts) => string | undefined;
}[] = [
  { when: /Insufficient/, topics: ['resources', 'replicas'], words: requestsOf },
  { when: /node affinity\/selector/, topics: ['scheduling'], words: nodeChoiceOf },
  {
    when: /pod (anti-)?affinity|topology spread/,
    topics: ['scheduling', 'replicas'],
    words: spreadOf,
  },
  { when: /free ports/, topics: ['scheduling', 'replicas'], words: hostPortsOf },
  { when: /volume/i, topics: ['volumes'], words: (spec, { claims }) => claimsOf(spec, claims) },
  // Last, since most clusters have some tainted nodes that the pod was never meant for.
  {
    when: /taint/,
    topics: ['scheduling'],
    words: (spec, { nodes }) => taintsInTheWay(spec, nodes),
  },
];

/** The Secrets, ConfigMaps and keys that a pod needs, and that the spec shows to be missing. */
export function missingConfig(
  spec: V1PodSpec | undefined,
  current: Snapshot | undefined,
): Required<Pick<Obstacle, 'statement' | 'objects'>> | undefined {
  const lacks = configReferences(spec).flatMap((reference) => {
    const object = referenceTo(reference);
    const found = current?.objects[object];
    if (!found || reference.optional) return [];
    if (found.missing) return [{ object, words: `${object} does not exist.` }];
    const absent =
      reference.keys?.filter((key) => !keysOf(found.value as ConfigValue).includes(key)) ?? [];
    return absent.map((key) => ({ object, words: `${object} has no key ${key}.` }));
  });
  if (lacks.length === 0) return undefined;
  const words = [...new Set(lacks.map((each) => each.words))];
  return { statement: sentences(...words.slice(0, 5)), objects: lacks.map(({ object }) => object) };
}

function commandOf(container: V1Container | undefined): string[] {
  const words = [...(container?.command ?? []), ...(container?.args ?? [])];
  return words.length > 0 ? [`command: ${commandLine(words)}`] : [];
}

const probesOf = (container: V1Container | undefined): string[] =>
  Object.entries(container ? probesInWords(container) : {}).map(
    ([kind, words]) => `${kind} probe: ${words}`,
  );

function requestsOf(spec: V1PodSpec | undefined): string {
  const each = allContainers(spec).map(
    ({ name, resources }) =>
      `${name} requests ${selectorInWords(resources?.requests) || 'nothing'}`,
  );
  return `Container ${each.join('; ')}.`;
}

function nodeChoiceOf(spec: V1PodSpec | undefined): string | undefined {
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
function spreadOf({ affinity, topologySpreadConstraints = [] }: Partial<V1PodSpec> = {}): string {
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

function hostPortsOf(spec: V1PodSpec | undefined): string {
  const ports = allContainers(spec).flatMap(({ ports: each = [] }) =>
    each.flatMap(({ hostPort }) => hostPort ?? []),
  );
  return `It needs the host port ${ports.join(', ')}.`;
}

function claimsOf(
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
