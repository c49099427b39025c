import type { FindingCause } from '#contracts';
import { CAUSE_WORDS } from '../jobs/causes.js';
import type { Topic } from './topics.js';

/**
 * - `fault`: the runtime says what is in the way of an instance.
 * - `unreachable`: the instances may be fine, and traffic does not get to them.
 * - `failing`: instances die or are not ready, and the reason is within the app or beyond it.
 * - `symptom`: instances are ready, and something shows that the app does not work.
 * - `theory`: it would explain why an app is failing.
 */
export type Nature = 'fault' | 'unreachable' | 'failing' | 'symptom' | 'theory';

interface CauseRules {
  nature: Nature;
  /** What a change must have touched to have caused it. */
  topics: Topic[];
  /** The topic that causes it most directly. */
  chiefly?: Topic;
  /** The failure can appear late, after a change under which the app was healthy at first. */
  mayComeLate?: true;
}

const BEHAVIOUR: Topic[] = ['image', 'env', 'config', 'volumes', 'running', 'policy', 'ports'];
const OF_PROCESS: Topic[] = [...BEHAVIOUR, 'probes', 'resources'];

export const CAUSES: Record<FindingCause, CauseRules> = {
  stopped: { nature: 'fault', topics: ['replicas'] },
  'runtime-error': { nature: 'fault', topics: ['existence'] },
  'image-pull': { nature: 'fault', topics: ['image', 'config'] },
  'missing-config': { nature: 'fault', topics: ['env', 'volumes', 'config'] },
  volume: { nature: 'fault', topics: ['volumes'] },
  'cannot-start': { nature: 'fault', topics: ['image', 'running', 'volumes', 'resources'] },
  'port-taken': { nature: 'fault', topics: ['ports'] },
  unschedulable: { nature: 'fault', topics: ['scheduling', 'resources', 'volumes', 'replicas'] },
  quota: { nature: 'fault', topics: ['resources', 'replicas'] },
  'pods-refused': {
    nature: 'fault',
    topics: ['running', 'volumes', 'resources', 'image', 'scheduling'],
  },
  'node-down': { nature: 'fault', topics: ['scheduling'] },
  'out-of-memory': {
    nature: 'fault',
    topics: ['resources', 'image', 'env', 'config', 'running'],
    chiefly: 'resources',
    mayComeLate: true,
  },
  evicted: {
    nature: 'fault',
    topics: ['resources', 'volumes', 'image', 'env', 'config', 'running'],
    mayComeLate: true,
  },
  'checkout-failed': { nature: 'fault', topics: [] },
  'build-failed': { nature: 'fault', topics: [] },

  'no-endpoints': { nature: 'unreachable', topics: ['service', 'labels'] },
  'wrong-port': {
    nature: 'unreachable',
    topics: ['service', 'ports', 'probes'],
    mayComeLate: true,
  },
  'broken-route': { nature: 'unreachable', topics: ['route', 'service'] },
  'network-policy': { nature: 'unreachable', topics: ['policy', 'labels'], mayComeLate: true },

  'crash-loop': { nature: 'failing', topics: OF_PROCESS, mayComeLate: true },
  'health-check': { nature: 'failing', topics: OF_PROCESS, chiefly: 'probes', mayComeLate: true },
  'init-container': { nature: 'failing', topics: OF_PROCESS },
  'run-failed': { nature: 'failing', topics: OF_PROCESS, mayComeLate: true },
  deadline: { nature: 'failing', topics: ['rollout'] },

  'error-logs': { nature: 'symptom', topics: BEHAVIOUR, mayComeLate: true },
  'odd-instance': { nature: 'symptom', topics: [] },
  'failing-check': {
    nature: 'symptom',
    topics: [...BEHAVIOUR, 'service', 'route'],
    mayComeLate: true,
  },
  'firing-alert': {
    nature: 'symptom',
    topics: [...BEHAVIOUR, 'service', 'route', 'resources', 'replicas'],
    mayComeLate: true,
  },

  'stale-config': { nature: 'theory', topics: ['config'], mayComeLate: true },
  'scaled-down': { nature: 'theory', topics: ['replicas'], mayComeLate: true },
  'autoscaler-at-max': { nature: 'theory', topics: ['autoscaler'], mayComeLate: true },
  'dependency-down': { nature: 'theory', topics: [] },
  'dependency-changed': { nature: 'theory', topics: [...BEHAVIOUR, 'service'], mayComeLate: true },
};

export const FINDING_WORDS: Record<FindingCause, string> = {
  ...CAUSE_WORDS,
  stopped: 'the app is stopped',
  'no-endpoints': 'a Service does not lead to the app',
  'wrong-port': 'traffic goes to a port that nothing serves',
  'broken-route': 'a route no longer leads to the app',
  'network-policy': 'a NetworkPolicy cuts the app off',
  'error-logs': 'the app is ready, but logs errors that it did not log before',
  'odd-instance': 'one instance logs errors that the others do not',
  'failing-check': 'the runtime shows no fault, but a check of the app is failing',
  'firing-alert': 'an alert about the app is firing',
  'stale-config': 'a Secret or ConfigMap changed after the failing instances started',
  'scaled-down': 'the app has fewer instances than when it worked',
  'autoscaler-at-max': "the app's autoscaler is at its maximum",
  'dependency-down': 'something that the app depends on is down, or in trouble',
  'dependency-changed': 'an app that this one depends on changed just before the trouble',
};
