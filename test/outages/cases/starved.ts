import type { Outage } from '../case.js';
import { object } from '../manifests.js';
import { autoscaler, deploy } from './edits.js';

const THREE_NEEDED = { web: { replicas: 3, env: { CAPACITY: '5' } } };

const noPods = () =>
  object('v1', 'ResourceQuota', 'team-budget', { spec: { hard: { pods: '0' } } });

export const STARVED: Outage[] = [
  {
    name: 'scaled to zero',
    kindFrom: ['SREGym', 'ITBench'],
    cause: (stage) => stage.scale('web', 0),
    culprit: [/stopped/, /"path":"replicas"/],
  },
  {
    name: 'scaled down to fewer than the load needs',
    apps: THREE_NEEDED,
    cause: (stage) => stage.scale('web', 1),
    culprit: [/scaled-down/, /from 3 to 1/],
  },
  {
    name: 'an autoscaler whose maximum was lowered',
    kindFrom: ['ITBench'],
    async apps(stage) {
      await stage.create(autoscaler(3, 6));
      return THREE_NEEDED;
    },
    cause: (stage) =>
      stage.edit('hpa/web-load', ({ spec }) =>
        Object.assign(spec, { minReplicas: 1, maxReplicas: 1 }),
      ),
    culprit: [/web-load/, /maxReplicas/],
  },
  {
    name: 'more load than an autoscaler may meet',
    kindFrom: ['SREGym', 'ITBench'],
    async apps(stage) {
      await stage.create(autoscaler(1, 2));
      return {
        web: {
          env: { CAPACITY: '12', WORK_MS: '4' },
          edit: (_pod, app) => (app.resources = { requests: { cpu: '30m' } }),
        },
      };
    },
    cause: async (stage) => void (stage.users.pauseMs = 20),
    culprit: [/autoscaler-at-max/, /web-load/],
  },
  {
    name: 'a memory limit that was lowered',
    kindFrom: ['SREGym', 'ITBench', 'HolmesGPT'],
    apps: {
      web: {
        env: { CACHE_MB: '60' },
        edit: (_pod, app) => (app.resources = { limits: { memory: '512Mi' } }),
      },
    },
    cause: (stage) =>
      stage.editPod('web', (_pod, app) => (app.resources.limits.memory = '64Mi'), 'helm'),
    culprit: [/out-of-memory/, /limit is 64Mi/, /limits\/memory/],
  },
  {
    name: 'a cache that no longer fits its limit',
    apps: {
      web: {
        kind: 'StatefulSet',
        edit: (_pod, app) => (app.resources = { limits: { memory: '160Mi' } }),
      },
    },
    cause: (stage) => stage.setEnv('web', 'CACHE_MB', '200'),
    culprit: [/out-of-memory/, /160Mi/, /env\/CACHE_MB/],
  },
  {
    name: 'an image that overfills its scratch volume',
    apps: {
      web: {
        edit(pod, app) {
          pod.volumes.push({ name: 'scratch', emptyDir: { sizeLimit: '2Mi' } });
          app.volumeMounts.push({ name: 'scratch', mountPath: '/scratch' });
        },
      },
    },
    cause: (stage) => deploy(stage, 'web', '2-spools'),
    culprit: [/evicted/, /scratch/, /shop:2-spools/],
  },
  {
    name: 'a quota that leaves no room',
    kindFrom: ['SREGym', 'ITBench', 'k8s-ai-bench'],
    needsPerson: true,
    async cause(stage) {
      await stage.create(noPods());
      await stage.deletePods('web');
    },
    culprit: [/"quota"/, /team-budget/],
  },
  {
    name: 'a quota that leaves no room, for a StatefulSet',
    needsPerson: true,
    short: true,
    apps: { web: { kind: 'StatefulSet' } },
    async cause(stage) {
      await stage.create(noPods());
      await stage.deletePods('web');
    },
    culprit: [/"quota"/, /team-budget/],
  },
];
