import type { V1LabelSelector, V1Service } from '@kubernetes/client-node';
import type { Workload } from '../kinds/index.js';
import { nameOf } from './metadata.js';
import { templateOf } from './workload.js';

export type Labels = Record<string, string>;

export const podLabelsOf = (workload: Workload): Labels =>
  templateOf(workload).metadata?.labels ?? {};

/** An empty one matches everything. */
export function matches(
  { matchLabels = {}, matchExpressions = [] }: V1LabelSelector,
  labels: Labels,
): boolean {
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(({ key, operator, values = [] }) => {
      const value = labels[key];
      const holds =
        value !== undefined && (operator.endsWith('In') ? values.includes(value) : true);
      return operator === 'In' || operator === 'Exists' ? holds : !holds;
    })
  );
}

/** A Service with no selector selects nothing: something else keeps its endpoints. */
export const selects = ({ spec }: Pick<V1Service, 'spec'>, labels: Labels = {}): boolean =>
  Object.keys(spec?.selector ?? {}).length > 0 && matches({ matchLabels: spec?.selector }, labels);

export const pairsOf = (labels: Labels = {}): string[] =>
  Object.entries(labels).map((pair) => pair.join('='));

export const selectorInWords = (labels?: Labels): string => pairsOf(labels).join();

/** A StatefulSet's controller gives each pod this label, which is in no template. */
const POD_NAME = 'statefulset.kubernetes.io/pod-name';

/** For a Service of one pod of a StatefulSet: which pod that is. */
export function pinOf({
  spec,
}: Pick<V1Service, 'spec'>): { set: string; ordinal: number } | undefined {
  const [, set, ordinal] = /^(.+)-(\d+)$/.exec(spec?.selector?.[POD_NAME] ?? '') ?? [];
  return set === undefined ? undefined : { set, ordinal: Number(ordinal) };
}

/** Whether it selects the workload's pods, or one of them, however many there are just now. */
export function leadsTo(service: Pick<V1Service, 'spec'>, workload: Workload): boolean {
  const [labels, pin] = [podLabelsOf(workload), pinOf(service)];
  const isPinned = workload.kind === 'StatefulSet' && pin?.set === nameOf(workload);
  return selects(
    service,
    isPinned ? { ...labels, [POD_NAME]: `${pin.set}-${pin.ordinal}` } : labels,
  );
}
