import type { V1NetworkPolicyPeer, V1NetworkPolicyPort } from '@kubernetes/client-node';
import type { NetworkPolicy, PolicyRule } from '../cluster/items.js';
import { type Labels, matches } from '../workload/selectors.js';

export type PolicySpec = NonNullable<NetworkPolicy['spec']>;
export type Direction = 'ingress' | 'egress';

const NAMESPACE_NAME = 'kubernetes.io/metadata.name';

export const isolates = ({ policyTypes = [] }: PolicySpec, direction: Direction): boolean =>
  policyTypes.some((type) => type.toLowerCase() === direction);

/** Policies add up: a pod that any of them isolates is open to what any of their rules allows. */
export function allows(
  policies: PolicySpec[],
  direction: Direction,
  port: number,
  isPeer: (peer: V1NetworkPolicyPeer) => boolean,
  namedPorts: Map<string | number, number> = new Map(),
): boolean {
  const isolating = policies.filter((policy) => isolates(policy, direction));
  const fits = ({ port: first, endPort }: V1NetworkPolicyPort): boolean =>
    first === undefined ||
    (typeof first === 'string'
      ? namedPorts.get(first) === port
      : port >= first && port <= (endPort ?? first));
  const opens = ({ from, to, ports = [] }: PolicyRule): boolean => {
    const peers = from ?? to ?? [];
    return (ports.length === 0 || ports.some(fits)) && (peers.length === 0 || peers.some(isPeer));
  };
  return isolating.length === 0 || isolating.some((policy) => policy[direction]?.some(opens));
}

/** Belay reads neither namespaces nor addresses, so what depends on those is taken to match. */
export function mayBePod(
  { ipBlock, namespaceSelector, podSelector = {} }: V1NetworkPolicyPeer,
  namespace: string,
  labels: Labels,
): boolean {
  const name = namespaceSelector?.matchLabels?.[NAMESPACE_NAME] ?? namespace;
  return ipBlock !== undefined || (name === namespace && matches(podSelector, labels));
}

/** Such as `allows some peers on 8080`. Its peers are left out, since they may name other apps. */
export function rulesInWords(policy: PolicySpec, direction: Direction): string | undefined {
  if (!isolates(policy, direction)) return undefined;
  const rules = (policy[direction] ?? []).map(({ from, to, ports = [] }) => {
    const peers = (from ?? to ?? []).length > 0 ? 'some peers' : 'anyone';
    return `${peers} on ${ports.map(({ port = 'any' }) => port).join() || 'any port'}`;
  });
  return rules.length > 0 ? `allows ${rules.join('; ')}` : 'allows nothing';
}
