import type { SoundApp } from '../case.js';
import { appConf, imageOf, object, PLANTED } from '../manifests.js';
import { autoscaler, deploy, policy } from './edits.js';
import { configMap, given, ROLLING, script, secret, settled } from './shapes.js';

const REPORTS = `setInterval(() => console.log(
  new Date().toISOString() + ' INFO flushed 40 records, errors=0 failed=0 timeout=5s'), 300)`;

/** Written without sight of the rules of diagnosis. */
export const THIRD_SET_SOUND: SoundApp[] = [
  {
    name: '3rd: sound: a generated ConfigMap under a new name, and the old one pruned',
    apps: { web: { ...ROLLING, replicas: 2, env: { NOISE_MS: '500' } } },
    async disturb(stage) {
      await stage.create(configMap('web-conf-5b8d1', { 'app.conf': appConf(12) }));
      await stage.editPod('web', (pod) => (pod.volumes[0].configMap.name = 'web-conf-5b8d1'));
      await stage.rolledOut('web');
      await stage.remove('configmap/web-conf');
    },
  },
  {
    name: "3rd: sound: a Job's crashing pod that carries the app's label",
    async disturb(stage) {
      const template = {
        metadata: { labels: { app: 'web', component: 'report' } },
        spec: {
          restartPolicy: 'OnFailure',
          containers: [{ name: 'report', image: 'idle.test/app:crash' }],
        },
      };
      await stage.create(object('batch/v1', 'Job', 'weekly-report', { spec: { template } }));
    },
  },
  {
    name: '3rd: sound: a move to another dependency, and the old one stopped',
    apps: { web: { ...ROLLING, calls: 'api-old' }, 'api-old': { granted: 'no' }, 'api-next': {} },
    async disturb(stage) {
      await stage.setEnv('web', 'UPSTREAM', 'http://api-next:80');
      await settled(stage);
      await stage.remove('service/api-old');
      await stage.scale('api-old', 0);
    },
  },
  {
    name: '3rd: sound: an autoscaler pinned at its maximum for a sale',
    apps: given([autoscaler(2, 3)], {
      web: {
        ...ROLLING,
        replicas: 2,
        env: { NOISE_MS: '700' },
        edit: (_pod, app) => (app.resources = { requests: { cpu: '1' } }),
      },
    }),
    disturb: (stage) => stage.edit('hpa/web-load', ({ spec }) => (spec.minReplicas = 3)),
  },
  {
    name: '3rd: sound: a new sidecar that reports zero errors',
    apps: { web: ROLLING },
    disturb: (stage) =>
      stage.editPod(
        'web',
        (pod) =>
          (pod.initContainers = [script('log-shipper', REPORTS, { restartPolicy: 'Always' })]),
      ),
  },
  {
    name: "3rd: sound: a dependency's crashing release that was undone",
    apps: { web: { calls: 'api' }, api: {} },
    async disturb(stage) {
      await deploy(stage, 'api', '2-crashes');
      await stage.failed();
      await deploy(stage, 'api', '1', 'kubectl-rollout');
      await settled(stage, 'api');
    },
  },
  {
    name: '3rd: sound: a default deny both ways, after the policies that allow',
    apps: { web: { calls: 'db' }, db: { kind: 'StatefulSet' } },
    async disturb(stage) {
      const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': stage.namespace } };
      const peer = (app: string) => [{ namespaceSelector, podSelector: { matchLabels: { app } } }];
      const policyTypes = ['Ingress', 'Egress'];
      const dns = { ports: [{ port: 53, protocol: 'UDP' }] };
      const ingress = [{ _from: [{ ipBlock: { cidr: '0.0.0.0/0' } }] }];
      const egress = [dns, { to: peer('db'), ports: [{ port: 8080 }] }];
      await stage.create(policy('web-flows', 'web', { policyTypes, ingress, egress }));
      await stage.create(policy('db-flows', 'db', { ingress: [{ _from: peer('web') }] }));
      await stage.create(policy('default-deny', 'web', { podSelector: {}, policyTypes }));
    },
  },
  {
    name: '3rd: sound: a release that waits in a paused Deployment, and a renewed certificate',
    apps: given([secret('web-tls', { 'tls.crt': PLANTED.secret })], {
      web: {
        ...ROLLING,
        replicas: 2,
        env: { NOISE_MS: '500', LOG_STYLE: 'logfmt' },
        edit(pod, app) {
          pod.volumes.push({ name: 'tls', secret: { secretName: 'web-tls' } });
          app.volumeMounts.push({ name: 'tls', mountPath: '/etc/tls' });
        },
      },
    }),
    async disturb(stage) {
      await stage.editPod('web', (_pod, app, { spec }) => {
        spec.paused = true;
        app.image = imageOf('2');
      });
      await stage.edit(
        'secret/web-tls',
        ({ data }) => (data['tls.crt'] = btoa(PLANTED.rotated)),
        'cert-manager',
      );
    },
  },
];
