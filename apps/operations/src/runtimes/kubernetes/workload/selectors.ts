import type { V1LabelSelector, V1Service } from '@kubernetes/client-node';
import type { Workload } from '../kinds/index.js';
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
