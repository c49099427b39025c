import assert from 'node:assert/strict';
import { eventually } from '../../support/wait.js';
import type { SoundApp } from '../case.js';
import { httpProbe, object } from '../manifests.js';
import { autoscaler, deploy, policy, rotate, setPoolSize } from './edits.js';

const ROLLING = { strategy: 'rolling' } as const;

export const SOUND: SoundApp[] = [
  {
    name: 'sound: noisy logs',
    apps: { web: { replicas: 2, env: { NOISE_MS: '150' } } },
    disturb: async () => undefined,
  },
  {
    name: 'sound: noisy logs, and a deploy',
    short: true,
    apps: { web: { ...ROLLING, env: { NOISE_MS: '250', LOG_STYLE: 'json' } } },
    disturb: (stage) => deploy(stage, 'web', '2'),
  },
  {
    name: 'sound: a log of nothing but errors, and a Recreate',
    apps: { web: { env: { NOISE_MS: '300', QUIET: '1', LOG_STYLE: 'logfmt' } } },
    async disturb(stage) {
      await deploy(stage, 'web', '2');
      await stage.rolledOut('web');
    },
  },
  {
    name: 'sound: noisy logs, and a rotated Secret that it does not need',
    apps: { web: { env: { NOISE_MS: '300' } } },
    disturb: (stage) => rotate(stage, 'web'),
  },
  {
    name: 'sound: an old crash',
    async disturb(stage) {
      await stage.tell('web', '/exit');
      await eventually(async () => {
        const [{ status }] = await stage.pods('web');
        const [{ restartCount, state }] = status.containerStatuses;
        assert(restartCount === 1 && Date.now() - +state.running.startedAt > 5000);
      });
    },
  },
  {
    name: 'sound: a slow start, within its startup probe',
    short: true,
    apps: {
      web: {
        ...ROLLING,
        edit: (_pod, app) =>
          (app.startupProbe = httpProbe('/healthz', { periodSeconds: 2, failureThreshold: 30 })),
      },
    },
    disturb: (stage) => stage.setEnv('web', 'START_MS', '25000'),
  },
  {
    name: 'sound: a large image that is still being pulled',
    apps: { web: ROLLING },
    disturb: (stage) => deploy(stage, 'web', '2-large'),
  },
  {
    name: 'sound: a config change that it takes well',
    disturb: (stage) => setPoolSize(stage, 'web', 25),
  },
  {
    name: 'sound: a StatefulSet that is rolling',
    apps: { web: { kind: 'StatefulSet', replicas: 3, env: { START_MS: '2000' } } },
    disturb: (stage) => deploy(stage, 'web', '2'),
  },
  {
    name: 'sound: an autoscaler that removes instances',
    async apps(stage) {
      await stage.create(autoscaler(3, 6));
      return {
        web: {
          ...ROLLING,
          replicas: 3,
          edit: (_pod, app) => (app.resources = { requests: { cpu: '1' } }),
        },
      };
    },
    async disturb(stage) {
      await stage.edit('hpa/web-load', ({ spec }) =>
        Object.assign(spec, {
          minReplicas: 1,
          behavior: { scaleDown: { stabilizationWindowSeconds: 0 } },
        }),
      );
      await eventually(async () => assert((await stage.pods('web')).length === 1));
    },
  },
  {
    name: 'sound: policies that allow all that it needs',
    apps: { web: { calls: 'api' }, api: {} },
    async disturb(stage) {
      await stage.create(
        policy('api-in', 'api', {
          ingress: [{ _from: [{ podSelector: { matchLabels: { app: 'web' } } }] }],
        }),
      );
      await stage.create(policy('web-in', 'web', { ingress: [{ ports: [{ port: 8080 }] }] }));
    },
  },
  {
    name: 'sound: an undeclared port, and a Service that was left over',
    async apps(stage) {
      await stage.create(
        object('v1', 'Service', 'web-svc', {
          spec: { selector: { app: 'web-old' }, ports: [{ port: 80 }] },
        }),
      );
      return {
        web: {
          edit: (_pod, app) =>
            Object.assign(app, {
              ports: [{ containerPort: 9102 }],
              readinessProbe: { tcpSocket: { port: 8080 } },
            }),
        },
      };
    },
    disturb: async () => undefined,
  },
  {
    name: 'sound: a dependency whose rollout is stuck, and serves',
    apps: { web: { calls: 'rates-xk' }, 'rates-xk': { ...ROLLING, granted: 'no' } },
    disturb: (stage) => deploy(stage, 'rates-xk', '2-missing'),
  },
];
