const POD_OF_STATEFUL_SET = /-\d+$/;

/** The Services that a host name may stand for, by the cluster's DNS and a pod's search path. */
export function servicesNamedBy(host: string, here: string): { namespace: string; name: string }[] {
  const labels = host.split('.');
  const svc = labels.indexOf('svc', 2);
  if (svc > 0) return [{ name: labels[svc - 2] ?? '', namespace: labels[svc - 1] ?? '' }];
  const readings = POD_OF_STATEFUL_SET.test(labels[0] ?? '') ? [labels, labels.slice(1)] : [labels];
  return readings.flatMap(([name, namespace = here, ...rest]) =>
    name && rest.length === 0 ? [{ name, namespace }] : [],
  );
}
