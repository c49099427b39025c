// Parts of apps that are less plain than a blueprint alone makes them.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '../../support/json.js';
import { type Blueprint, imageOf, object, OWN_ADDRESS } from '../manifests.js';
import type { Stage } from '../stage.js';

type Edit = NonNullable<Blueprint['edit']>;

export const ROLLING = { strategy: 'rolling' } as const;

export const configMap = (name: string, data: object) => object('v1', 'ConfigMap', name, { data });

export const secret = (name: string, stringData: object) =>
  object('v1', 'Secret', name, { stringData });

export const service = (name: string, selector: object, targetPort: string | number = 8080) =>
  object('v1', 'Service', name, { spec: { selector, ports: [{ port: 80, targetPort }] } });

export const quota = (name: string, hard: object) =>
  object('v1', 'ResourceQuota', name, { spec: { hard } });

export const HEADLESS = object('v1', 'Service', 'web-peers', {
  spec: { clusterIP: 'None', publishNotReadyAddresses: true, selector: { app: 'web' } },
});

export const routeTo = (stage: Stage, name: string) =>
  stage.edit(
    'ingress/public',
    ({ spec }) => (spec.rules[0].http.paths[0].backend.service.name = name),
    'helm',
  );

/** The apps, after the objects that they need. Users come by a Service named `web-front`, if there is one. */
export const given =
  (manifests: Json[], apps: Record<string, Blueprint>) => async (stage: Stage) => {
    for (const manifest of manifests) await stage.create(manifest);
    if (manifests.some(({ metadata }) => metadata.name === 'web-front'))
      await routeTo(stage, 'web-front');
    return apps;
  };

/** Waits until a change that does no harm has been in service for a while. */
export async function settled(stage: Stage, app = 'web') {
  await stage.rolledOut(app);
  await stage.served();
  await sleep(6000);
}

export const script = (name: string, source: string, more = {}): Json => ({
  name,
  image: imageOf('1'),
  command: [process.execPath, '-e', source],
  env: [OWN_ADDRESS],
  ...more,
});

/** The container takes its variables from `source`, and no longer sets `name` itself. */
export const variableFrom =
  (name: string, source: object): Edit =>
  (_pod, app) => {
    app.env = app.env.filter((entry: Json) => entry.name !== name);
    app.envFrom.push(source);
  };

export const withExporter: Edit = (pod) =>
  pod.containers.push(
    script(
      'exporter',
      'http.createServer((_, response) => response.writeHead(404).end()).listen(9102, process.env.POD_IP)',
      {
        ports: [{ name: 'metrics', containerPort: 9102 }],
        readinessProbe: { tcpSocket: { port: 9102 }, initialDelaySeconds: 2 },
        resources: { limits: { memory: '128Mi' } },
      },
    ),
  );

const GATEWAY = `http.createServer((_, response) => {
  const port = /backend_port (\\d+)/.exec(fs.readFileSync('etc/gateway/gateway.conf', 'utf8'))[1];
  http.get({ host: process.env.POD_IP, port, agent: false }, (answer) => response.writeHead(answer.resume().statusCode).end())
    .on('error', ({ code }) => {
      console.error(new Date().toISOString() + ' [error] connect() failed (' + code + ') while connecting to upstream');
      response.writeHead(502).end();
    });
}).listen(8443, process.env.POD_IP)`;

export const GATEWAY_CONF = configMap('gateway-conf', { 'gateway.conf': 'backend_port 8080\n' });

/** A proxy on port 8443 before the app, which reads GATEWAY_CONF for each request. */
export const withGateway: Edit = (pod) => {
  pod.volumes.push({ name: 'gateway', configMap: { name: 'gateway-conf' } });
  pod.containers.push(
    script('gateway', GATEWAY, {
      ports: [{ name: 'edge', containerPort: 8443 }],
      readinessProbe: { tcpSocket: { port: 'edge' } },
      volumeMounts: [{ name: 'gateway', mountPath: '/etc/gateway' }],
    }),
  );
};

/** Projects one more source into the app's config folder, over what is there. */
export const projecting =
  (source: object): Edit =>
  (pod) =>
    (pod.volumes[0] = {
      name: 'conf',
      projected: { sources: [{ configMap: { name: 'web-conf' } }, source] },
    });

/** Gives a new image to the StatefulSet's pods from that ordinal up. */
export const canary = (stage: Stage, tag: string, partition: number) =>
  stage.editPod('web', (_pod, app, { spec }) => {
    spec.updateStrategy = { type: 'RollingUpdate', rollingUpdate: { partition } };
    app.image = imageOf(tag);
  });
