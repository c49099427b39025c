import type { SpecObject } from './snapshot.js';

/**
 * How much of a value an answer may hold.
 * - `name`: all of it. It is a name or a number.
 * - `text`: what the mask leaves.
 * - `address`: as `text`, but without its query, which may hold a token.
 * - `lines`: the lines that changed, masked.
 * - `shared`: for people as `text`, and for agents as `hidden`.
 * - `hidden`: only that it is there.
 */
export type Visibility = 'name' | 'text' | 'address' | 'lines' | 'shared' | 'hidden';

export interface Leaf {
  /** Where it stands in the manifest. An item of a list goes by its name, if it has one. */
  segments: string[];
  value: unknown;
  visibility: Visibility;
}

/** By kind and path. The first that fits counts, and what none fits is `text`. */
const VISIBILITY: [RegExp, Visibility][] = [
  [/^secret |^configmap binaryData\/|\/httpHeaders(\/|$)/, 'hidden'],
  // A checksum would let guesses at a Secret be tested.
  [
    / (.*\/)?annotations\/.*(checksum|hash|sha\d*|last-applied|original|manifest|secret|password|token)/i,
    'hidden',
  ],
  [/^configmap /, 'lines'],
  [/^networkpolicy .*\b(podSelector|from|to)(\/|$)/, 'shared'],
  [/ (.*\/)?annotations\//, 'text'],
  [/^service (selector|ports|type)|^(ingress|httproute) routes\/|^networkpolicy /, 'name'],
  [/^process (state|version|commit)$/, 'name'],
  [/^process (healthPath|repository)$/, 'address'],
  [/\/labels\/|\/resources\/| nodeSelector\/| tolerations\/|\/envFrom\/|[sS]trategy\//, 'name'],
  [
    /[ /](image|imagePullPolicy|name|secretName|claimName|nodeName|serviceAccount(Name)?|schedulerName|priorityClassName|dnsPolicy)$/,
    'name',
  ],
];

/** The server puts these into every manifest, empty or not. */
const ALWAYS_THERE = [
  'resources',
  'securityContext',
  'metadata',
  'annotations',
  'labels',
  'data',
  'binaryData',
  'routes',
  'env',
];

/** Such as `containers/web/image`. A CronJob's pod template has the same paths as any other. */
export const pathOf = (segments: string[]): string =>
  segments.join('/').replace(/^spec\/(jobTemplate\/spec\/(?=template\/))?(template\/spec\/)?/, '');

/** An object's values, by path. */
export function leavesOf(kind: string, object: SpecObject): Map<string, Leaf> {
  const leaves = new Map<string, Leaf>();
  const add = (segments: string[], value: unknown, visibility?: Visibility): void => {
    const path = pathOf(segments);
    leaves.set(path, {
      segments,
      value,
      visibility: visibility ?? visibilityOf(kind, path, value, object),
    });
  };
  const walk = (segments: string[], value: unknown): void => {
    if (value === undefined || value === null) return;
    if (isVariable(kind, segments)) return add(segments, ...variableOf(value));
    const children = childrenOf(value);
    if (!children) return add(segments, value);
    if (
      children.length === 0 &&
      segments.length > 0 &&
      !ALWAYS_THERE.includes(segments.at(-1) ?? '')
    )
      add(segments, value);
    for (const [key, child] of children) walk([...segments, key], child);
  };
  walk([], object.value);
  return leaves;
}

function visibilityOf(
  kind: string,
  path: string,
  value: unknown,
  { hidden, shared }: SpecObject,
): Visibility {
  const isUnder = (marked: string): boolean => path === marked || path.startsWith(`${marked}/`);
  // Tools keep copies of manifests in annotations, under names of their own.
  const mayBeManifest = path.includes('annotations/') && /[{\n]|^.{200}/.test(String(value));
  if (hidden?.some(isUnder) || mayBeManifest) return 'hidden';
  if (shared?.some(isUnder)) return 'shared';
  return VISIBILITY.find(([paths]) => paths.test(`${kind} ${path}`))?.[1] ?? 'text';
}

const isVariable = (kind: string, segments: string[]): boolean =>
  segments.at(-2) === 'env' &&
  (kind === 'process' || ['containers', 'initContainers'].includes(segments.at(-4) ?? ''));

interface Variable {
  value?: string;
  valueFrom?: unknown;
  /** Stands for a value in one of Belay's own Secrets, whose name changes with every other value. */
  digest?: string;
}

function variableOf(entry: unknown): [unknown, Visibility] {
  const { value = '', valueFrom, digest } = entry as Variable;
  return valueFrom && !digest ? [valueFrom, 'name'] : [digest ?? value, 'hidden'];
}

/** Undefined for what is compared whole: a scalar, or a list of them. */
function childrenOf(value: unknown): [string, unknown][] | undefined {
  if (!isRecord(value)) return undefined;
  if (!Array.isArray(value)) return Object.entries(value);
  const items: unknown[] = value;
  if (!items.every(isRecord)) return undefined;
  return items.map((item, index) => {
    const { name, mountPath } = item;
    if (typeof mountPath === 'string')
      return [mountPath.replace(/^\//, ''), { ...item, mountPath: undefined }];
    if (typeof name !== 'string') return [String(index), item];
    return [name, Object.keys(item).length > 1 ? { ...item, name: undefined } : item];
  });
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/**
 * The later value, with some of its differences from the earlier one not made yet.
 *
 * @param made the segments of the differences that are made
 * @param putOff those of the others
 */
export function partWay(
  earlier: unknown,
  later: unknown,
  made: string[][],
  putOff: string[][],
): unknown {
  if (putOff.length === 0) return later;
  if (made.length === 0) return earlier;
  const [before, after] = [itemsOf(earlier), itemsOf(later)];
  const under = (key: string, all: string[][]): string[][] =>
    all.filter(([first]) => first === key).map((segments) => segments.slice(1));
  const entries = [...new Set([...after.keys(), ...before.keys()])]
    .map(
      (key) =>
        [
          key,
          partWay(before.get(key), after.get(key), under(key, made), under(key, putOff)),
        ] as const,
    )
    .filter(([, value]) => value !== undefined);
  return Array.isArray(later ?? earlier)
    ? entries.map(([, item]) => item)
    : Object.fromEntries(entries);
}

/** As `childrenOf`, with each item whole. */
function itemsOf(value: unknown): Map<string, unknown> {
  const children = childrenOf(value) ?? [];
  return new Map(
    children.map(([key, child], index) => [key, Array.isArray(value) ? value[index] : child]),
  );
}
