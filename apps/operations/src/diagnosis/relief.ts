import { amountOf, type Range } from '#contracts';
import { inUnit, type Relief } from '#domain';
import type { Wish } from '../runtimes/repairer.js';

type Enlargement = Extract<Wish, { action: 'scale' | 'resize' }>;

/** Twice as much is what an agent may set where no bounds are stated. */
export const wishFor = (relief: Relief): Enlargement =>
  wishOf(relief, ('formerly' in relief && relief.formerly) || 2 * amountIn(relief));

/** As much as an agent's bounds allow, if that is more than the app has. */
export function wishWithin(relief: Relief, { max }: Range): Enlargement | undefined {
  const most = amountOf(String(max));
  return most > amountIn(relief) ? wishOf(relief, most) : undefined;
}

const amountIn = (relief: Relief): number =>
  'replicas' in relief ? relief.replicas : amountOf(relief.memoryLimit);

const wishOf = (relief: Relief, amount: number): Enlargement =>
  'replicas' in relief
    ? { action: 'scale', replicas: amount }
    : {
        action: 'resize',
        container: relief.container,
        memoryLimit: String(inUnit(amount, 'memory')),
      };
