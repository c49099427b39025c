import type { NamedQuery } from '#contracts';
import type { App } from '../apps/app.js';
import { podPattern } from '../kubernetes/pod-names.js';

const STEPS = 30;
const SHORTEST_STEP_SECONDS = 5;
const LONGEST_SPAN_SECONDS = 30 * 86_400;
/** A rate needs two samples, and many clusters take one a minute. */
const SHORTEST_INTERVAL_SECONDS = 150;

const PODS = 'namespace="$namespace",pod=~"$pods"';
/** The kubelet also reports each pod's total, and its sandbox. */
const CONTAINERS = `${PODS},container!="",container!="POD"`;

/** By the names that the kubelet and kube-state-metrics give them. */
const BUILT_IN: NamedQuery[] = [
  {
    name: 'cpu',
    unit: 'cores',
    query: `sum(rate(container_cpu_usage_seconds_total{${CONTAINERS}}[$interval]))`,
  },
  {
    name: 'memory',
    unit: 'bytes',
    query: `sum(container_memory_working_set_bytes{${CONTAINERS}})`,
  },
  { name: 'restarts', query: `sum(kube_pod_container_status_restarts_total{${PODS}})` },
];

/** In epoch seconds. There is a value at `start`, at `end`, and at every step between. */
export interface QueryRange {
  start: number;
  end: number;
  step: number;
}

export function queryRange(since: Date, now: number): QueryRange {
  const end = Math.floor(now / 1000);
  const span = Math.min(Math.max(end - since.getTime() / 1000, 1), LONGEST_SPAN_SECONDS);
  const step = Math.max(Math.ceil(span / STEPS), SHORTEST_STEP_SECONDS);
  return { start: end - Math.ceil(span / step) * step, end, step };
}

/** Escapes a name, so that it cannot end the PromQL string that holds it. */
const escaped = (name: string): string =>
  name.replace(/["'`\\]/g, (mark) => `\\x${mark.charCodeAt(0).toString(16)}`);

/** The queries that can be asked about this app, filled in. A person's takes the place of a built-in one of its name. */
export function queriesFor(
  { name, runtime }: Pick<App, 'name' | 'runtime'>,
  named: NamedQuery[],
  { step }: QueryRange,
): NamedQuery[] {
  const values: Record<string, string | undefined> = {
    app: escaped(name),
    interval: `${Math.max(step, SHORTEST_INTERVAL_SECONDS)}s`,
    ...(runtime.kind === 'kubernetes' && {
      namespace: runtime.namespace,
      workload: runtime.workload.split('/')[1],
      pods: podPattern(runtime.workload),
    }),
  };
  const placeholders = /\$(app|interval|namespace|workload|pods)\b/g;
  const byName = new Map([...BUILT_IN, ...named].map((each) => [each.name, each]));
  return [...byName.values()]
    .filter(({ query }) => [...query.matchAll(placeholders)].every(([, key = '']) => values[key]))
    .map((each) => ({
      ...each,
      query: each.query.replace(placeholders, (_, key: string) => values[key] ?? ''),
    }));
}
