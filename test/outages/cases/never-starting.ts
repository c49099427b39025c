import type { Json } from '../../support/json.js';
import type { Outage } from '../case.js';
import { httpProbe, imageOf, object, OWN_ADDRESS } from '../manifests.js';
import type { Stage } from '../stage.js';
import { deploy, restart, setPoolSize } from './edits.js';

const helper = (name: string, script: string): Json => ({
  name,
  image: imageOf('1'),
  command: [process.execPath, '-e', script],
});

const onOwnNode = async (stage: Stage) => {
  await stage.addNode();
  return { web: { edit: stage.onOwnNode } };
};

export const NEVER_STARTING: Outage[] = [
  {
    name: 'an image that does not exist',
    kindFrom: ['SREGym', 'ITBench', 'HolmesGPT'],
    short: true,
    cause: (stage) => deploy(stage, 'web', '2-missing'),
    culprit: [/image-pull/, /shop:2-missing/, /containers\/app\/image/],
  },
  {
    name: 'an image that crashes, in a StatefulSet',
    kindFrom: ['SREGym', 'HolmesGPT'],
    apps: { web: { kind: 'StatefulSet' } },
    cause: (stage) => deploy(stage, 'web', '2-crashes'),
    culprit: [/crash-loop/, /shop:2-crashes/],
  },
  {
    name: 'an image that crashes, while old pods serve',
    kindFrom: ['SREGym'],
    apps: { web: { strategy: 'rolling', replicas: 2 } },
    usersServed: true,
    cause: (stage) => deploy(stage, 'web', '2-crashes'),
    culprit: [/shop:2-crashes/, /old pods still serve/],
  },
  {
    name: 'a wrong probe, half through a StatefulSet',
    apps: { web: { kind: 'StatefulSet', replicas: 2 } },
    usersServed: true,
    cause: (stage) => stage.editPod('web', (_pod, app) => (app.readinessProbe.httpGet.port = 8081)),
    culprit: [/readinessProbe\/httpGet\/port/, /web-1/, /old pods still serve/],
  },
  {
    name: 'a command that does not exist',
    kindFrom: ['SREGym', 'ITBench'],
    cause: (stage) => stage.editPod('web', (_pod, app) => (app.command = ['/opt/shop/bin/serve'])),
    culprit: [/containers\/app\/command/, /opt\/shop\/bin\/serve/],
  },
  {
    name: 'an argument that the program does not know',
    apps: { web: { strategy: 'eager', replicas: 2 } },
    cause: (stage) => stage.editPod('web', (_pod, app) => app.args.push('--workers=4'), 'helm'),
    culprit: [/containers\/app\/args/, /--workers/, /"via":"helm"/],
  },
  {
    name: 'a variable that was removed',
    kindFrom: ['SREGym'],
    cause: (stage) => stage.setEnv('web', 'CURRENCY'),
    culprit: [/env\/CURRENCY/, /removed/],
  },
  {
    name: 'a readiness probe with a wrong path',
    kindFrom: ['SREGym', 'ITBench'],
    short: true,
    cause: (stage) =>
      stage.editPod('web', (_pod, app) => (app.readinessProbe.httpGet.path = '/ready')),
    culprit: [/readiness/, /\/ready\b/, /readinessProbe\/httpGet\/path/],
  },
  {
    name: 'a liveness probe with a wrong path',
    kindFrom: ['SREGym'],
    cause: (stage) =>
      stage.editPod(
        'web',
        (_pod, app) =>
          (app.livenessProbe = httpProbe('/live', { periodSeconds: 1, failureThreshold: 2 })),
      ),
    culprit: [/fails its liveness probe/, /\/live\b/],
  },
  {
    name: 'a startup probe that gives up too soon',
    kindFrom: ['SREGym'],
    apps: {
      web: {
        env: { START_MS: '4000' },
        edit: (_pod, app) =>
          (app.startupProbe = httpProbe('/healthz', { periodSeconds: 1, failureThreshold: 30 })),
      },
    },
    cause: (stage) => stage.editPod('web', (_pod, app) => (app.startupProbe.failureThreshold = 2)),
    culprit: [/startupProbe\/failureThreshold/, /startup probe/],
  },
  {
    name: 'a mounted ConfigMap that was deleted',
    kindFrom: ['SREGym', 'k8s-ai-bench'],
    async cause(stage) {
      await stage.remove('configmap/web-conf');
      await stage.deletePods('web');
    },
    culprit: [/missing-config/, /configmap\/web-conf/],
  },
  {
    name: 'a reference to a key that a ConfigMap lacks',
    kindFrom: ['k8s-ai-bench'],
    cause: (stage) =>
      stage.editPod(
        'web',
        (_pod, app) =>
          (app.env.find(({ name }: Json) => name === 'REGION').valueFrom.configMapKeyRef.key =
            'region'),
      ),
    culprit: [/configmap\/shared has no key region/, /env\/REGION/],
  },
  {
    name: 'a key of a Secret that was renamed',
    needsPerson: true,
    async cause(stage) {
      await stage.edit(
        'secret/web-auth',
        (secret) => (secret.data = { 'api-token': secret.data.token }),
      );
      await stage.deletePods('web');
    },
    culprit: [/secret\/web-auth has no key token/],
  },
  {
    name: 'a malformed config file, read at a later restart',
    needsApproval: 'credential',
    kindFrom: ['ITBench', 'SREGym'],
    async cause(stage) {
      await setPoolSize(stage, 'web', 'ten');
      await restart(stage, 'web');
    },
    culprit: [/configmap\/web-conf/, /pool_size = ten/],
    innocent: /restartedAt/,
  },
  {
    name: 'an init container that fails',
    needsApproval: 'security',
    kindFrom: ['ITBench', 'k8s-ai-bench'],
    cause: (stage) =>
      stage.editPod(
        'web',
        (pod) =>
          (pod.initContainers = [
            helper('migrate', 'throw new Error("relation orders does not exist")'),
          ]),
      ),
    culprit: [/init-container/, /migrate/],
  },
  {
    name: 'an init container that hangs',
    needsApproval: 'security',
    kindFrom: ['SREGym', 'ITBench', 'k8s-ai-bench'],
    cause: (stage) =>
      stage.editPod(
        'web',
        (pod) =>
          (pod.initContainers = [
            helper('wait-for-db', 'setInterval(() => console.log("waiting"), 1000)'),
          ]),
      ),
    culprit: [/init-container/, /Container wait-for-db/],
  },
  {
    name: 'a sidecar that never gets ready',
    needsApproval: 'security',
    cause: (stage) =>
      stage.editPod('web', (pod) => {
        const readinessProbe = { tcpSocket: { port: 15_021 } };
        pod.initContainers = [
          {
            ...helper('mesh', 'setInterval(() => {}, 1000)'),
            restartPolicy: 'Always',
            readinessProbe,
          },
        ];
      }),
    culprit: [/Container mesh/, /15021/],
  },
  {
    name: "a second container that takes the app's port",
    needsApproval: 'security',
    kindFrom: ['SREGym'],
    apps: { web: { env: { START_MS: '1500' } } },
    cause: (stage) =>
      stage.editPod('web', (pod) => {
        const exporter = helper(
          'exporter',
          'http.createServer((_, response) => response.writeHead(404).end()).listen(8080, process.env.POD_IP)',
        );
        pod.containers.push({ ...exporter, env: [OWN_ADDRESS] });
      }),
    culprit: [/containers\/exporter/, /EADDRINUSE/],
  },
  {
    name: 'a node selector that no node has',
    kindFrom: ['SREGym', 'ITBench'],
    cause: (stage) => stage.editPod('web', (pod) => (pod.nodeSelector = { disk: 'nvme' })),
    culprit: [/unschedulable/, /disk=nvme/],
  },
  {
    name: 'a request that no node can meet',
    kindFrom: ['SREGym', 'ITBench', 'k8s-ai-bench'],
    apps: { web: { kind: 'StatefulSet' } },
    cause: (stage) =>
      stage.editPod('web', (_pod, app) => (app.resources = { requests: { memory: '512Gi' } })),
    culprit: [/memory=512Gi/, /resources\/requests\/memory/],
  },
  {
    name: 'an anti-affinity that no node can meet',
    kindFrom: ['SREGym', 'ITBench'],
    cause: (stage) =>
      stage.editPod('web', (pod) => {
        const term = {
          labelSelector: { matchLabels: { tier: 'shop' } },
          topologyKey: 'kubernetes.io/hostname',
        };
        pod.affinity = {
          podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] },
        };
      }),
    culprit: [/requires pod anti-affinity/, /affinity\/podAntiAffinity/],
  },
  {
    name: 'a claim that does not exist',
    kindFrom: ['SREGym', 'ITBench'],
    cause: (stage) =>
      stage.editPod('web', (pod) =>
        pod.volumes.push({ name: 'data', persistentVolumeClaim: { claimName: 'web-data' } }),
      ),
    culprit: [/claim web-data does not exist/],
  },
  {
    name: 'a claim whose storage class does not exist',
    kindFrom: ['SREGym'],
    async cause(stage) {
      const spec = {
        storageClassName: 'fast-ssd',
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '1Gi' } },
      };
      await stage.create(object('v1', 'PersistentVolumeClaim', 'uploads', { spec }));
      await stage.editPod('web', (pod) =>
        pod.volumes.push({ name: 'data', persistentVolumeClaim: { claimName: 'uploads' } }),
      );
    },
    culprit: [/claim uploads is Pending/, /fast-ssd/],
  },
  {
    name: 'a service account that does not exist',
    needsApproval: 'security',
    cause: (stage) => stage.editPod('web', (pod) => (pod.serviceAccountName = 'web-runner')),
    culprit: [/pods-refused/, /web-runner/],
  },
  {
    name: 'a taint on its only node',
    kindFrom: ['SREGym'],
    needsPerson: true,
    apps: onOwnNode,
    cause: (stage) =>
      stage.edit(`node/${stage.node}`, ({ spec }) =>
        spec.taints.push({ key: 'maintenance', value: 'kernel', effect: 'NoExecute' }),
      ),
    culprit: [/unschedulable/, /maintenance/],
  },
  {
    name: 'its only node is cordoned and drained',
    kindFrom: ['ITBench'],
    needsPerson: true,
    apps: onOwnNode,
    async cause(stage) {
      await stage.edit(`node/${stage.node}`, ({ spec }) => (spec.unschedulable = true));
      await stage.deletePods('web');
    },
    culprit: [/were unschedulable/],
  },
  {
    name: 'its node is down',
    kindFrom: ['SREGym'],
    needsPerson: true,
    apps: onOwnNode,
    async cause(stage) {
      await stage.edit(
        `node/${stage.node}`,
        ({ metadata }) => (metadata.labels['standin.test/kubelet'] = 'down'),
      );
      // The controller gives a node 50 seconds, and users are served meanwhile.
      await stage.failed(120);
      return stage.node;
    },
    culprit: [/node-down/],
  },
  {
    name: 'a namespace that now enforces restricted pods',
    kindFrom: ['SREGym'],
    needsPerson: true,
    async cause(stage) {
      await stage.edit(
        `namespace/${stage.namespace}`,
        ({ metadata }) => (metadata.labels['pod-security.kubernetes.io/enforce'] = 'restricted'),
      );
      await stage.deletePods('web');
    },
    culprit: [/pods-refused/, /PodSecurity/],
  },
];
