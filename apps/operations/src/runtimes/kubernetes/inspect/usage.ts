import type { Items } from '../cluster/resources.js';

/** The suffixes that the metrics API uses. */
const UNITS: Record<string, number> = {
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  '': 1,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  Ki: 2 ** 10,
  Mi: 2 ** 20,
  Gi: 2 ** 30,
};

const amountOf = (quantity: string): number =>
  Number.parseFloat(quantity) * (UNITS[quantity.replace(/^[\d.]+/, '')] ?? 0);

/** Of a container, over all of its pods. In the units that limits are usually given in. */
export function highestUsage(
  metrics: Items['podmetrics'][],
  container: string,
): Record<string, string> | undefined {
  const usages = metrics
    .flatMap(({ containers }) => containers)
    .filter(({ name }) => name === container);
  if (usages.length === 0) return undefined;
  const most = (resource: 'cpu' | 'memory'): number =>
    Math.max(...usages.map(({ usage }) => amountOf(usage[resource])));
  return {
    cpu: `${Math.round(most('cpu') * 1000)}m`,
    memory: `${Math.round(most('memory') / 2 ** 20)}Mi`,
  };
}
