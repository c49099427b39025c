import type { V1Pod, V1Service } from '@kubernetes/client-node';
import { WORKLOAD_KINDS, type WorkloadKind } from '#contracts';
import type { Items } from '../cluster/items.js';
import type { Contents } from '../cluster/namespace-cache.js';
import { WORKLOAD_PLURALS } from '../cluster/resources.js';
import type { ItemOf, Workload } from '../kinds/index.js';
import { indexBy } from './indexes.js';
import { nameOf } from './metadata.js';
import {
  type Labels,
  leadsTo,
  matches,
  pairsOf,
  pinOf,
  podLabelsOf,
  selects,
} from './selectors.js';
import { templateIn } from './templates.js';
import { asWorkload } from './workload.js';

// What selects what in a namespace. An index by one label gives the candidates, and the whole selector decides.

type Service = Pick<V1Service, 'spec'>;
type Policy = Items['networkpolicies'];

const NO_LABEL = '';

/** The server sorts labels, so of the recommended ones this is `app.kubernetes.io/name`, and not the shared `instance`. */
const oneLabelOf = (selector?: Labels): string => pairsOf(selector).at(-1) ?? NO_LABEL;

/** A Service of one pod goes by its StatefulSet's name, which no label can be mistaken for. */
const keyOf = (service: Service): string =>
  pinOf(service)?.set ?? oneLabelOf(service.spec?.selector);

const pods = indexBy<V1Pod>(({ metadata }) => pairsOf(metadata?.labels));
const workloads = indexBy<ItemOf<WorkloadKind>>((item) => [
  nameOf(item),
  ...pairsOf(templateIn(item.spec).metadata?.labels),
]);
const services = indexBy<V1Service>((service) => [keyOf(service)]);
const policies = indexBy<Policy>(({ spec }) => [oneLabelOf(spec?.podSelector?.matchLabels)]);

export const podsBehind = (service: Service, contents: Contents): V1Pod[] =>
  pods(contents('pods'), oneLabelOf(service.spec?.selector)).filter(({ metadata }) =>
    selects(service, metadata?.labels),
  );

export const workloadsBehind = (service: Service, contents: Contents): Workload[] =>
  WORKLOAD_KINDS.flatMap((kind) =>
    workloads(contents(WORKLOAD_PLURALS[kind]), keyOf(service)).map((item) =>
      asWorkload(kind, item),
    ),
  ).filter((workload) => leadsTo(service, workload));

export const servicesSelecting = (workload: Workload, contents: Contents): V1Service[] =>
  services(contents('services'), nameOf(workload), ...pairsOf(podLabelsOf(workload))).filter(
    (service) => leadsTo(service, workload),
  );

export const policiesSelecting = (labels: Labels, contents: Contents): Policy[] =>
  policies(contents('networkpolicies'), NO_LABEL, ...pairsOf(labels)).filter(({ spec }) =>
    matches(spec?.podSelector ?? {}, labels),
  );
