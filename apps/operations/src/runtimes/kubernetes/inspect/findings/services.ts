import type { V1ServiceSpec } from '@kubernetes/client-node';
import { isAttached, objectsOf, type RawFinding, type Snapshot } from '#domain';
import type { Facts } from './facts.js';

export const servicesIn = (
  snapshot: Snapshot | undefined,
): ReturnType<typeof objectsOf<{ spec?: V1ServiceSpec }>> => objectsOf(snapshot, 'service');

export const lastGoodSpecOf = ({ good }: Facts, name: string): V1ServiceSpec | undefined =>
  servicesIn(good).find((each) => each.name === name && isAttached(each))?.value.spec;

export const about = (name: string, cause: RawFinding['cause'], statement: string): RawFinding => ({
  cause,
  statement: `The Service ${name} ${statement}`,
  objects: [`service/${name}`],
});
