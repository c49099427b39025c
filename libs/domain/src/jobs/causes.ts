import type { Cause, CauseKind } from '#contracts';

export const CAUSE_WORDS: Record<CauseKind, string> = {
  'crash-loop': 'the app keeps crashing',
  'out-of-memory': 'the app runs out of memory',
  'cannot-start': "the app's command cannot be started",
  'image-pull': "the app's image cannot be pulled",
  'health-check': 'the app runs but fails its health check',
  'init-container': 'an init container fails, or does not finish',
  'missing-config': 'a Secret or ConfigMap that the app needs is missing',
  unschedulable: 'the app cannot be scheduled on any node',
  'checkout-failed': 'the version could not be checked out',
  'build-failed': 'the build failed',
  deadline: 'nothing moved before the deadline',
  'runtime-error': 'the runtime did not do as asked',
  volume: 'a volume that the app needs cannot be mounted',
  quota: "a quota leaves no room for the app's pods",
  'pods-refused': "the cluster refuses to create the app's pods",
  evicted: "the app's pods are being evicted",
  'node-down': 'a node that the app runs on is not working',
  'failing-check': 'a check that passed before now fails',
  'firing-alert': 'an alert began to fire',
  'run-failed': 'a run of the CronJob has failed',
  'port-taken': "another program holds the app's port",
};

/** Belay's own words for a cause: never the runtime's, which stay in `detail`. */
export const describeCause = ({ kind, exitCode }: Pick<Cause, 'kind' | 'exitCode'>): string =>
  exitCode === undefined ? CAUSE_WORDS[kind] : `${CAUSE_WORDS[kind]} (exit code ${exitCode})`;
