import { setTimeout as sleep } from 'node:timers/promises';
import type { SoundApp } from '../case.js';
import { deploy, restart, rotate, setPoolSize } from './edits.js';
import {
  canary,
  configMap,
  given,
  HEADLESS,
  quota,
  ROLLING,
  routeTo,
  script,
  service,
  settled,
  withExporter,
} from './shapes.js';

const FAILS_TWICE = `fs.appendFileSync('state/tries', '.');
if (fs.readFileSync('state/tries').length < 3) throw new Error('could not take the migration lock');`;

/** Written without sight of the rules of diagnosis. */
export const SECOND_SET_SOUND: SoundApp[] = [
  {
    name: '2nd: sound: a Service that was replaced under another name',
    async disturb(stage) {
      await stage.create(service('storefront', { app: 'web' }, 'http'));
      await routeTo(stage, 'storefront');
      await settled(stage);
      await stage.remove('service/web');
    },
  },
  {
    name: '2nd: sound: a move to another port, behind a named target port',
    apps: { web: { ...ROLLING, replicas: 2, edit: withExporter } },
    async disturb(stage) {
      await stage.edit('service/web', ({ spec }) => (spec.ports[0].targetPort = 'http'), 'helm');
      await stage.editPod(
        'web',
        (_pod, app) => {
          app.args.push('--port=3000');
          app.ports[0].containerPort = 3000;
        },
        'helm',
      );
    },
  },
  {
    name: '2nd: sound: optional config that is gone, or never was',
    apps: given([configMap('web-flags', { NEW_CART: 'on' })], {
      web: {
        ...ROLLING,
        env: { NOISE_MS: '500' },
        edit(pod, app) {
          app.envFrom.push({
            prefix: 'FLAG_',
            configMapRef: { name: 'web-flags', optional: true },
          });
          pod.volumes.push({ name: 'ca', secret: { secretName: 'extra-ca', optional: true } });
          app.volumeMounts.push({ name: 'ca', mountPath: '/etc/ca' });
        },
      },
    }),
    async disturb(stage) {
      await stage.remove('configmap/web-flags');
      await restart(stage, 'web');
    },
  },
  {
    name: '2nd: sound: a bad config line that has been put back',
    async disturb(stage) {
      await setPoolSize(stage, 'web', 0);
      await stage.failed();
      await sleep(4000);
      await setPoolSize(stage, 'web', 10);
      await settled(stage);
    },
  },
  {
    name: '2nd: sound: fewer replicas for the night, with noisy logs',
    apps: { web: { ...ROLLING, replicas: 4, env: { CAPACITY: '20', NOISE_MS: '600' } } },
    // Fewer replicas than when it was good are a finding until they have proved good.
    async disturb(stage) {
      await stage.scale('web', 2);
      await settled(stage);
    },
  },
  {
    name: '2nd: sound: an init container that passed at its third try',
    apps: { web: ROLLING },
    async disturb(stage) {
      await stage.editPod('web', (pod) => {
        const volumeMounts = [{ name: 'state', mountPath: '/state' }];
        pod.volumes.push({ name: 'state', emptyDir: {} });
        pod.initContainers = [script('migrate', FAILS_TWICE, { volumeMounts })];
      });
      await stage.rolledOut('web');
    },
  },
  {
    name: '2nd: sound: a rotation that was finished by a restart',
    apps: { web: { ...ROLLING, calls: 'api' }, api: { wantsToken: true } },
    async disturb(stage) {
      await rotate(stage, 'api');
      await rotate(stage, 'web');
      await stage.failed();
      await restart(stage, 'web');
      await settled(stage);
    },
  },
  {
    name: '2nd: sound: a canary held by a partition, in a full quota',
    apps: given([HEADLESS, quota('pod-budget', { pods: '5' })], {
      web: { kind: 'StatefulSet', replicas: 3, calls: 'api' },
      api: {},
    }),
    async disturb(stage) {
      await canary(stage, '2', 2);
      await deploy(stage, 'api', '1.0.1');
      await settled(stage, 'api');
    },
  },
];
