import { extent, median } from 'simple-statistics';
import {
  addNamespace,
  BELAY_KUBECONFIG,
  kubectl,
  objects,
  setUpCluster,
} from '../../k8s/support/cluster.js';
import { manifestOf, secret } from '../../k8s/support/manifests.js';
import { Agent } from '../../support/agent.js';
import { BELAY } from '../../support/child.js';
import { timed } from '../measure.js';
import type { Row } from '../rig.js';

const WORKLOADS = 150;

/** Each has a running pod, a Secret and a Service. */
async function filledNamespace() {
  await setUpCluster();
  const namespace = await addNamespace();
  for (let index = 0; index < WORKLOADS; index++) {
    const name = `web-${index}`;
    const metadata = { name, namespace };
    const spec = { selector: { app: name }, ports: [{ port: 80, targetPort: 8080 }] };
    await objects.create({ ...secret(name, { TOKEN: `the token of ${name}` }), metadata });
    await objects.create({ apiVersion: 'v1', kind: 'Service', metadata, spec });
    await objects.create(
      manifestOf(namespace, name, {
        idle: true,
        env: { MODE: 'live', NAME: name },
        edit: (_manifest, container) => (container.envFrom = [{ secretRef: { name } }]),
      }),
    );
  }
  await kubectl(
    'wait',
    'deployments',
    '--all',
    '--for=condition=Available',
    '--timeout=5m',
    '-n',
    namespace,
  );
  return namespace;
}

export const firstRun: Row = async (rig) => {
  const namespace = await filledNamespace();
  const seconds: number[] = [];
  for (let round = 0; round < rig.options.rounds; round++) {
    const belay = rig.belay();
    await belay.prepare({ KUBECONFIG: BELAY_KUBECONFIG }, { server: null, migrated: false });
    const env = { ...belay.env, BELAY_PORT: new URL(belay.url).port };
    const child = rig.start([process.execPath, BELAY, 'up', '--namespace', namespace], env);
    const ms = await timed(async () => {
      await child.says(/Then ask it/, 150);
      const agent = new Agent(() => belay.url, '', /Bearer (\S+)"/.exec(child.output)![1]!);
      const { items } = await agent.call('list_apps', { limit: 200 });
      if (items.length !== WORKLOADS) throw new Error(`The agent sees ${items.length} apps`);
    });
    seconds.push(ms / 1000);
    await child.end();
  }
  const detail = `rounds ${extent(seconds)
    .map((each) => each.toFixed(1))
    .join(' to ')}`;
  const measure = `from the command to an agent that lists ${WORKLOADS} apps`;
  return [{ measure, value: median(seconds), unit: 's', target: { atMost: 30 }, detail }];
};
