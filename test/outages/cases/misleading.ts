import type { Outage } from '../case.js';
import { object } from '../manifests.js';
import type { Stage } from '../stage.js';
import { deploy, restart, setPoolSize } from './edits.js';

/** A change that does no harm, rolled out in full. */
async function harmless(stage: Stage, change: () => Promise<unknown>) {
  await change();
  await stage.rolledOut('web');
  await stage.served();
}

const newVariable = (stage: Stage) =>
  harmless(stage, () => stage.setEnv('web', 'BANNER', 'Winter sale'));

/** Two faults at once, and harmless changes beside the one that hurts. */
export const MISLEADING: Outage[] = [
  {
    name: 'two faults: a missing image and a wrong selector',
    kindFrom: ['SREGym'],
    async cause(stage) {
      await deploy(stage, 'web', '2-missing');
      await stage.edit('service/web', ({ spec }) => (spec.selector.track = 'canary'));
    },
    culprit: [/shop:2-missing/],
    secondCulprit: [/track=canary/],
  },
  {
    name: 'two faults: a wrong target port and a stopped dependency',
    short: true,
    apps: { web: { calls: 'api' }, api: {} },
    async cause(stage) {
      await stage.scale('api', 0);
      await stage.edit('service/web', ({ spec }) => (spec.ports[0].targetPort = 8081));
    },
    culprit: [/wrong-port/, /8081/],
    secondCulprit: [/"app":"[^"]*\/api"/, /stopped/],
  },
  {
    name: 'two faults: a node selector and a deleted ConfigMap',
    kindFrom: ['SREGym'],
    async cause(stage) {
      await stage.remove('configmap/web-env');
      await stage.editPod('web', (pod) => (pod.nodeSelector = { zone: 'west' }));
    },
    culprit: [/zone=west/],
    secondCulprit: [/configmap\/web-env/],
  },
  {
    name: 'a harmless variable, and then a wrong selector',
    apps: { web: { strategy: 'rolling' } },
    async cause(stage) {
      await newVariable(stage);
      await stage.edit('service/web', ({ spec }) => (spec.selector.track = 'blue'));
    },
    culprit: [/selector\/track/],
    innocent: /BANNER/,
  },
  {
    name: 'a harmless deploy, and then a dependency crashes',
    short: true,
    apps: { web: { calls: 'api', strategy: 'rolling' }, api: {} },
    async cause(stage) {
      await harmless(stage, () => deploy(stage, 'web', '1.0.1'));
      await stage.setEnv('api', 'CURRENCY');
    },
    culprit: [/"app":"[^"]*\/api"/, /env\/CURRENCY/],
    innocent: /shop:1\.0\.1/,
  },
  {
    name: 'a harmless deploy, and then a quota',
    needsPerson: true,
    apps: { web: { strategy: 'rolling' } },
    async cause(stage) {
      await harmless(stage, () => deploy(stage, 'web', '1.0.1'));
      await stage.create(
        object('v1', 'ResourceQuota', 'memory-cap', { spec: { hard: { 'limits.memory': '1Gi' } } }),
      );
      await stage.deletePods('web');
    },
    culprit: [/memory-cap/],
    innocent: /shop:1\.0\.1/,
  },
  {
    name: 'a harmless config line, and then a bad image',
    apps: { web: { strategy: 'rolling' } },
    async cause(stage) {
      await harmless(stage, () => setPoolSize(stage, 'web', 20));
      await deploy(stage, 'web', '2-buggy');
    },
    culprit: [/shop:2-buggy/],
    innocent: /pool_size/,
  },
  {
    name: 'a bad image, and then a harmless variable and a restart',
    apps: { web: { strategy: 'rolling' } },
    async cause(stage) {
      await deploy(stage, 'web', '2-buggy');
      await stage.rolledOut('web');
      await stage.failed();
      await stage.setEnv('web', 'LOG_LEVEL', 'debug');
      await stage.rolledOut('web');
      await restart(stage, 'web');
    },
    culprit: [/shop:2-buggy/],
    innocent: /LOG_LEVEL|restartedAt/,
  },
  {
    name: 'a wrong probe, and then a harmless variable',
    async cause(stage) {
      await stage.editPod('web', (_pod, app) => (app.readinessProbe.httpGet.path = '/status'));
      await stage.failed();
      await stage.setEnv('web', 'LOG_LEVEL', 'debug');
    },
    culprit: [/readinessProbe\/httpGet\/path/],
    innocent: /LOG_LEVEL/,
  },
  {
    name: 'one upgrade of three objects, with one bad value',
    needsApproval: 'credential',
    async cause(stage) {
      await setPoolSize(stage, 'web', 20);
      await stage.edit(
        'service/web',
        ({ metadata }) => (metadata.annotations = { 'prometheus.io/scrape': 'true' }),
        'helm',
      );
      await stage.editPod('web', (_pod, app) => (app.args = [...app.args, '--port=80 80']), 'helm');
    },
    culprit: [/containers\/app\/args/, /"via":"helm"/, /configmap\/web-conf/, /service\/web/],
  },
];
