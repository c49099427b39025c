// NetworkPolicies as their documentation has them, for selectors by `matchLabels`. This is written
// apart from Belay's own reading of them, which it is there to test.

const hasLabels = ({ matchLabels = {} } = {}, labels = {}) =>
  Object.entries(matchLabels).every(([key, value]) => labels[key] === value);

/** A caller that is no pod comes from outside the cluster. */
function isPeer({ ipBlock, namespaceSelector, podSelector }, policy, pod) {
  if (!pod || ipBlock) return !pod && Boolean(ipBlock);
  const { namespace, labels } = pod.metadata;
  const isThere = namespaceSelector
    ? hasLabels(namespaceSelector, { 'kubernetes.io/metadata.name': namespace })
    : namespace === policy.metadata.namespace;
  return isThere && hasLabels(podSelector, labels);
}

function lets(policies, direction, pod, other, port) {
  const applying = policies.filter(
    ({ metadata, spec }) =>
      metadata.namespace === pod?.metadata.namespace &&
      spec.policyTypes.includes(direction) &&
      hasLabels(spec.podSelector, pod.metadata.labels),
  );
  const opens = (policy) =>
    policy.spec[direction.toLowerCase()]?.some(
      ({ from, to, ports }) =>
        (ports?.some((each) => each.port === port) ?? true) &&
        ((from ?? to)?.some((peer) => isPeer(peer, policy, other)) ?? true),
    );
  return applying.length === 0 || applying.some(opens);
}

export const isAllowed = (policies, client, server, port) =>
  lets(policies, 'Egress', client, server, port) && lets(policies, 'Ingress', server, client, port);
