import { amountOf } from '#contracts';
import type { Items } from '../cluster/items.js';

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
