import type { V1Container, V1PodSpec } from '@kubernetes/client-node';
import type { CauseKind } from '#contracts';
import { namesInWords, type RawFinding, sentences, type Snapshot } from '#domain';
import { commandLine } from '../../../command-line.js';
import { type ConfigValue, keysOf } from '../../spec/config-objects.js';
import { containerNamed } from '../../workload/pods.js';
import { configReferences } from '../../workload/references.js';
import { referenceTo, templateOf } from '../../workload/workload.js';
import { probesInWords } from '../words.js';
import type { Facts } from './facts.js';
import { describeClaims, describeRequests, unmetConstraints } from './scheduling.js';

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
  volume: ({ spec }, { claims }) => ({ statement: describeClaims(spec, claims) }),
  quota: ({ spec }) => ({ statement: describeRequests(spec) }),
  unschedulable: ({ spec, message }, facts) => unmetConstraints(message, spec, facts),
};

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
