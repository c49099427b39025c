import { type RuntimeConfig, WORKLOAD_KINDS } from '#contracts';
import { podPattern } from '../kubernetes/pod-names.js';

/** An app that an alert may be about. */
export interface Candidate {
  id: string;
  name: string;
  path: string;
  runtime: RuntimeConfig;
}

const WORKLOAD_LABELS = WORKLOAD_KINDS.map((kind) => kind.toLowerCase());

export const MATCHING_LABELS = ['belay_app', 'namespace', ...WORKLOAD_LABELS, 'pod', 'service'];

export const inNamespace = <App extends Candidate>(
  apps: App[],
  namespace: string | undefined,
): App[] =>
  apps.filter(({ runtime }) => runtime.kind === 'kubernetes' && runtime.namespace === namespace);

/**
 * The apps that an alert's labels name. A label for a workload decides alone: beside it, `pod` and
 * `service` are usually those of the exporter.
 *
 * @param serves whether a Service of this name, in the app's namespace, leads to the app
 */
export function matchingApps<App extends Candidate>(
  labels: Record<string, string>,
  apps: App[],
  serves: (app: App, service: string) => boolean,
): App[] {
  const { belay_app: ref, namespace, pod, service } = labels;
  if (ref) return apps.filter(({ id, name, path }) => [id, name, path].includes(ref));

  const near = inNamespace(apps, namespace);
  const whoseWorkload = (fits: (workload: string) => boolean): App[] =>
    near.filter(({ runtime }) => 'workload' in runtime && fits(runtime.workload));

  const named = WORKLOAD_LABELS.flatMap((kind) => (labels[kind] ? `${kind}/${labels[kind]}` : []));
  if (named.length > 0) return whoseWorkload((workload) => named.includes(workload));

  const owners = pod
    ? whoseWorkload((workload) => new RegExp(`^${podPattern(workload)}$`).test(pod))
    : [];
  return owners.length === 0 && service ? near.filter((app) => serves(app, service)) : owners;
}
