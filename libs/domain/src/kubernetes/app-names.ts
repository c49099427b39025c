const LONGEST_NAME = 63;

/**
 * The name for a workload's app: its own if that is free. A Deployment and a CronJob may have one name, and so may
 * workloads of two namespaces in one environment.
 *
 * @param workload such as `deployment/web`
 */
export function appNameFor(workload: string, taken: ReadonlySet<string>): string {
  const [kind = '', name = ''] = workload.split('/');
  for (let number = 0; ; number++) {
    const [start, end] = [number > 0 ? `${kind}-${name}` : name, number > 1 ? `-${number}` : ''];
    const candidate = start.slice(0, LONGEST_NAME - end.length) + end;
    if (!taken.has(candidate)) return candidate;
  }
}
