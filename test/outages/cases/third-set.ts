import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '../../support/json.js';
import type { Outage } from '../case.js';
import { appConf, imageOf, object, PLANTED } from '../manifests.js';
import { autoscaler, deploy, policy, restart, rotate, setPoolSize } from './edits.js';
import * as shapes from './shapes.js';

const { configMap, given, ROLLING, script, secret, service, settled } = shapes;

const SET = { kind: 'StatefulSet' } as const;
const BUSY = { replicas: 3, env: { CAPACITY: '5' } };
const GUARDED = { web: { ...ROLLING, calls: 'api' }, api: { wantsToken: true } };
const TWO_PORTS = service('web-front', { app: 'web' });
TWO_PORTS.spec.ports = [
  { name: 'http', port: 80, targetPort: 'http' },
  { name: 'metrics', port: 9102, targetPort: 'metrics' },
];
const EGRESS = { policyTypes: ['Egress'], egress: [{ ports: [{ port: 8080 }] }] };
const CLOSED = { podSelector: { matchLabels: { zone: 'pci' } }, policyTypes: ['Ingress'] };
const labelsOf = ({ spec }: Json) => spec.template.metadata.labels;

/** Written without sight of the rules of diagnosis. */
export const THIRD_SET: Outage[] = [
  {
    name: "3rd: a Service's two target ports that were swapped",
    apps: given([TWO_PORTS], { web: { edit: shapes.withExporter } }),
    cause: (stage) =>
      stage.edit('service/web-front', ({ spec: { ports } }) => {
        ports[0].targetPort = 'metrics';
        ports[1].targetPort = 'http';
      }),
    culprit: [/web-front/, /targetPort|metrics|9102/],
  },
  {
    name: '3rd: a Service that lost its selector, and then more replicas',
    async cause(stage) {
      await stage.edit('service/web', ({ spec }) => delete spec.selector, 'argocd');
      await stage.failed();
      await stage.scale('web', 2);
    },
    culprit: [/service.web/i, /selector/],
  },
  {
    name: '3rd: a switch to a green Service that has no pods yet',
    needsApproval: 'others',
    apps: given([service('web-green', { app: 'web', track: 'green' })], { web: ROLLING }),
    cause: (stage) => shapes.routeTo(stage, 'web-green'),
    culprit: [/web-green|ingress.public/i],
  },
  {
    name: '3rd: a new pod label that an old closed policy selects',
    apps: given([policy('pci-isolation', 'web', CLOSED)], { web: SET }),
    cause: (stage) => stage.editPod('web', (_pod, _app, set) => (labelsOf(set).zone = 'pci')),
    culprit: [/pci-isolation|labels\/zone/],
  },
  {
    name: '3rd: a generated ConfigMap under a new name, with a bad line',
    apps: { web: { ...ROLLING, replicas: 2 } },
    async cause(stage) {
      await stage.create(configMap('web-conf-7c9f2', { 'app.conf': appConf(0) }));
      await stage.editPod(
        'web',
        (pod) => (pod.volumes[0].configMap.name = 'web-conf-7c9f2'),
        'helm',
      );
      await stage.rolledOut('web');
      await stage.remove('configmap/web-conf');
    },
    culprit: [/web-conf-7c9f2/],
  },
  {
    name: '3rd: a mount that makes it refuse every user, with no error line',
    apps: { web: ROLLING },
    cause: (stage) =>
      stage.editPod('web', (pod, app) => {
        pod.volumes.push({ name: 'auth', secret: { secretName: 'web-auth' } });
        app.volumeMounts.push({ name: 'auth', mountPath: '/etc/auth' });
      }),
    culprit: [/volumes\/auth|volumeMounts|etc\/auth/],
  },
  {
    name: "3rd: a variable from a sandbox's Secret, and then a dependency's harmless deploy",
    needsApproval: 'credential',
    apps: given([secret('sandbox-auth', { token: PLANTED.rotated })], {
      ...GUARDED,
      api: { ...GUARDED.api, ...ROLLING },
    }),
    async cause(stage) {
      await stage.editPod(
        'web',
        (_, app) => (app.env[1].valueFrom.secretKeyRef.name = 'sandbox-auth'),
      );
      await stage.failed();
      await deploy(stage, 'api', '1.0.1');
    },
    culprit: [/sandbox-auth|UPSTREAM_TOKEN/],
    innocent: /shop:1\.0\.1/,
  },
  {
    name: '3rd: a Secret that was made anew, which only an added pod has read',
    apps: { ...GUARDED, web: { ...SET, calls: 'api', replicas: 2 } },
    async cause(stage) {
      await stage.remove('secret/web-auth');
      await stage.create(secret('web-auth', { token: PLANTED.rotated }), 'sealed-secrets');
      await rotate(stage, 'api');
      await stage.failed();
      await stage.scale('web', 3);
    },
    culprit: [/web-auth/],
  },
  {
    name: '3rd: a bad setting that was put back, with no restart',
    async cause(stage) {
      await stage.edit('configmap/web-env', ({ data }) => (data.CAPACITY = '2'));
      await restart(stage, 'web');
      await stage.rolledOut('web');
      await stage.failed();
      await stage.edit('configmap/web-env', ({ data }) => delete data.CAPACITY);
    },
    culprit: [/web-env/, /restart|stale/i],
    innocent: /restartedAt/,
  },
  {
    name: '3rd: a new autoscaler that caps a StatefulSet at one',
    apps: { web: { ...SET, ...BUSY } },
    cause(stage) {
      const scaler = autoscaler(1, 1);
      scaler.spec.scaleTargetRef.kind = 'StatefulSet';
      return stage.create(scaler);
    },
    culprit: [/web-load/],
  },
  {
    name: '3rd: a host port, so that a node fits one pod of three',
    needsApproval: 'security',
    apps: { web: BUSY },
    cause: (stage) => stage.editPod('web', (_pod, app) => (app.ports[0].hostPort = 18_080)),
    culprit: [/hostPort|18080/],
  },
  {
    name: '3rd: a batch pod of higher priority that takes its node',
    needsPerson: true,
    async apps(stage) {
      await stage.addNode();
      const resources = { requests: { cpu: '2' } };
      return { web: { edit: (pod, app) => (stage.onOwnNode(pod), (app.resources = resources)) } };
    },
    cause(stage) {
      const job = { name: 'job', image: 'idle.test/app:1', resources: { requests: { cpu: '63' } } };
      const spec = { priorityClassName: 'system-cluster-critical', containers: [job] };
      stage.onOwnNode(spec);
      return stage.create(object('v1', 'Pod', 'reindex', { spec }));
    },
    culprit: [/Preempted|Insufficient cpu|reindex/],
  },
  {
    name: '3rd: an init container that outgrows its memory limit',
    apps: {
      web: {
        edit(pod) {
          const source =
            'globalThis.rows = Buffer.alloc(process.env.BATCH_MB * 2 ** 20, 1); setTimeout(() => {}, 2500)';
          const more = {
            env: [{ name: 'BATCH_MB', value: '5' }],
            resources: { limits: { memory: '112Mi' } },
          };
          pod.initContainers = [script('warm-cache', source, more)];
        },
      },
    },
    cause: (stage) => stage.editPod('web', (pod) => (pod.initContainers[0].env[0].value = '150')),
    culprit: [/warm-cache/, /112Mi|BATCH_MB/],
  },
  {
    name: "3rd: a dependency's Service that became an alias of a dead host",
    needsApproval: 'security',
    apps: { web: { calls: 'db' }, db: SET },
    cause: (stage) =>
      stage.edit(
        'service/db',
        (db) => (db.spec = { type: 'ExternalName', externalName: 'db.rds.invalid' }),
      ),
    culprit: [/service.db/i, /ExternalName|db\.rds\.invalid|selector/i],
  },
  {
    name: "3rd: a dependency's egress policy, narrowed to the wrong port",
    needsPerson: true,
    apps: given([policy('api-out', 'api', EGRESS)], {
      web: { calls: 'api' },
      api: { calls: 'db' },
      db: SET,
    }),
    cause: (stage) =>
      stage.edit('networkpolicy/api-out', ({ spec }) => (spec.egress[0].ports[0].port = 5432)),
    culprit: [/api-out/],
  },
  {
    name: "3rd: a dependency's wedged instance, after a harmless config line",
    apps: { web: { calls: 'db' }, db: { ...SET, replicas: 2 } },
    async cause(stage) {
      await setPoolSize(stage, 'web', 20);
      await settled(stage);
      return stage.tell('db', '/wedge');
    },
    culprit: [/db-0/],
    innocent: /pool_size/,
  },
  {
    name: '3rd: a scheduler that does not run',
    cause: (stage) => stage.editPod('web', (pod) => (pod.schedulerName = 'bin-packer'), 'helm'),
    culprit: [/bin-packer/],
  },
  {
    name: '3rd: a command that puts the server in the background and ends',
    apps: { web: SET },
    cause: (stage) =>
      stage.editPod('web', (_pod, app) => {
        app.command = ['/bin/sh', '-c', 'echo "server started as a daemon"'];
      }),
    culprit: [/command/],
  },
  {
    name: '3rd: a key dropped from a shared ConfigMap, met by a dependency at a drain',
    needsApproval: 'others',
    apps: { web: { calls: 'api' }, api: {} },
    async cause(stage) {
      await stage.edit('configmap/shared', ({ data }) => delete data.REGION, 'terraform');
      await settled(stage);
      await stage.deletePods('api');
    },
    culprit: [/shared/, /REGION/],
  },
  {
    name: '3rd: a bad image in a rollout that was paused half way',
    needsPerson: true,
    apps: { web: { ...ROLLING, replicas: 2 } },
    async cause(stage) {
      await stage.editPod('web', (_pod, app, { spec }) => {
        spec.minReadySeconds = 30;
        app.image = imageOf('2-buggy');
      });
      await stage.failed();
      await stage.edit('deployment/web', ({ spec }) => (spec.paused = true), 'kubectl-rollout');
    },
    culprit: [/shop:2-buggy/],
  },
  {
    name: '3rd: a bad argument in an OnDelete StatefulSet, met at a drain',
    apps: {
      web: { ...SET, edit: (_pod, _app, { spec }) => (spec.updateStrategy = { type: 'OnDelete' }) },
    },
    async cause(stage) {
      await stage.editPod('web', (_pod, app) => app.args.push('--threads=8'), 'helm');
      await sleep(10_000);
      await stage.deletePods('web');
    },
    culprit: [/--threads/, /arg/],
  },
  {
    name: '3rd: a limit above what the namespace allows, while old pods serve',
    usersServed: true,
    async apps(stage) {
      const limits = [{ type: 'Container', max: { memory: '1Gi' } }];
      await stage.create(object('v1', 'LimitRange', 'ceiling', { spec: { limits } }));
      return { web: { ...ROLLING, replicas: 2 } };
    },
    cause: (stage) =>
      stage.editPod('web', (_pod, app) => (app.resources = { limits: { memory: '2Gi' } })),
    culprit: [/2Gi/, /1Gi|ceiling/],
  },
  {
    name: "3rd: two faults: a sidecar's missing image and a dependency's exec probe",
    apps: { web: { calls: 'api', edit: shapes.withExporter }, api: {} },
    async cause(stage) {
      const command = ['/bin/sh', '-c', 'test -f run/ready'];
      await stage.editPod('api', (_pod, app) => (app.readinessProbe = { exec: { command } }));
      await stage.editPod('web', (pod) => (pod.containers[1].image = imageOf('0.9-missing')));
    },
    culprit: [/exporter/, /0\.9-missing/],
    secondCulprit: [/\bapi\b/, /readiness/i],
  },
  {
    name: '3rd: two faults: a lost toleration and a pruned Ingress rule',
    needsApproval: 'security',
    apps: (stage) => stage.addNode().then(() => ({ web: { edit: stage.onOwnNode } })),
    async cause(stage) {
      await stage.editPod('web', (pod) => delete pod.tolerations, 'helm');
      await stage.edit('ingress/public', ({ spec }) => spec.rules.shift(), 'terraform');
    },
    culprit: [/tolerat/],
    secondCulprit: [/ingress.public/i],
  },
];
