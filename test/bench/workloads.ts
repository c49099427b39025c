import { Semaphore } from 'async-mutex';
import { BELAY_KUBECONFIG, kubectl, objects } from '../k8s/support/cluster.js';
import { type Blueprint, manifestOf, secret } from '../k8s/support/manifests.js';
import type { Belay } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually, times } from '../support/wait.js';
import { secret as token } from './access-log.js';
import type { Rig } from './rig.js';

/** The stand-in kubelet's capacity. */
const PODS_PER_NODE = 500;
const turns = new Semaphore(8);

/** A Deployment with a Secret, a ConfigMap and a Service. Unless told otherwise it has one pod, which runs nothing. */
export async function addWorkload(namespace: string, name: string, blueprint: Blueprint = {}) {
  const metadata = { name, namespace };
  const spec = { selector: { app: name }, ports: [{ port: 80, targetPort: 8080 }] };
  await objects.create({ ...secret(name, { TOKEN: token(0) }), metadata });
  await objects.create({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { LEVEL: 'info' } });
  await objects.create({ apiVersion: 'v1', kind: 'Service', metadata, spec });
  await objects.create(
    manifestOf(namespace, name, {
      idle: true,
      env: { MODE: 'live', NAME: name },
      ...blueprint,
      edit(manifest, container) {
        container.envFrom = [{ secretRef: { name } }, { configMapRef: { name } }];
        blueprint.edit?.(manifest, container);
      },
    }),
  );
}

/** Resolves when `web-0`, `web-1` and so on all run. */
export async function fill(namespace: string, count: number) {
  await times(Math.ceil(count / PODS_PER_NODE), (index) => {
    const metadata = { name: `${namespace}-${index}`, labels: { 'standin.test/kubelet': 'up' } };
    return objects.create({ apiVersion: 'v1', kind: 'Node', metadata });
  });
  await times(count, (index) => turns.runExclusive(() => addWorkload(namespace, `web-${index}`)));
  await allAvailable(namespace);
}

/** `kubectl wait` would ask for each one by itself. */
export const allAvailable = (namespace: string) =>
  eventually(async () => {
    const each = '{range .items[*]}{.spec.replicas} {.status.availableReplicas}{"\\n"}{end}';
    const lines = await kubectl('get', 'deployments', '-n', namespace, '-o', `jsonpath=${each}`);
    const short = lines.split('\n').filter((line) => line && !/^(\d+) \1$/.test(line));
    if (short.length > 0) throw new Error(`${short.length} Deployments lack pods`);
  }, 1200);

/** A Belay that has adopted all that is in these namespaces, and has seen each spec prove good. */
export async function adopting(rig: Rig, namespaces: string[], count: number) {
  const belay = await rig.services({ KUBECONFIG: BELAY_KUBECONFIG });
  for (const namespace of namespaces) {
    const { id } = await belay.addEnvironment(namespace);
    const runtime = { settleSeconds: 0, provenSeconds: 5 };
    await belay.owner.post(`/environments/${id}/adoption-rules`, { namespace, runtime });
  }
  await allGood(belay, count);
  const apps: Json[] = await belay.shape.sql('SELECT id, name FROM apps ORDER BY id');
  return { belay, apps };
}

export const allGood = (belay: Belay, count: number) =>
  eventually(async () => {
    const [{ good }] = await belay.shape.sql(
      `SELECT count(*)::integer AS good FROM timelines WHERE state #> '{proof,good}' = 'true'`,
    );
    if (good !== count) throw new Error(`${good} of ${count} specs have proved good`);
  }, 1200);
