import {
  addNamespace,
  BELAY_KUBECONFIG,
  objects,
  setUpCluster,
} from '../../k8s/support/cluster.js';
import { manifestOf } from '../../k8s/support/manifests.js';
import { eventually } from '../../support/wait.js';
import { idleCpu } from '../cpu.js';
import { ratioOfMeans } from '../figures.js';
import type { Rig, Row } from '../rig.js';

/** `belay up`, so that the database's work is counted too. Resolves to its process's id. */
async function watching(rig: Rig, count: number) {
  const namespace = await addNamespace();
  const names = Array.from({ length: count }, (_, index) => `web-${index}`);
  for (const name of names) await objects.create(manifestOf(namespace, name, { idle: true }));

  const belay = await rig.embedded({ KUBECONFIG: BELAY_KUBECONFIG });
  const ids: string[] = [];
  for (const name of names) {
    const runtime = { kind: 'kubernetes', namespace, workload: `deployment/${name}` };
    const app = { environmentId: belay.environment.id, name, runtime };
    ids.push((await belay.owner.post('/apps', app)).id);
  }
  const allHealthy = async () => {
    for (const id of ids) {
      await eventually(async () => {
        const { health } = await belay.owner.get(`/apps/${id}`);
        if (health !== 'healthy') throw new Error(`${id} is ${health}`);
      }, 600);
    }
  };
  await allHealthy();
  return { pid: belay.running()[0]!.child.process.pid!, allHealthy };
}

export const idle: Row = async (rig) => {
  await setUpCluster();
  const sides = [await watching(rig, 300), await watching(rig, 3)];
  const groups = sides.map(({ pid }) => () => [pid]);
  const rounds = await idleCpu(groups, rig.options.rounds, rig.options.idleSeconds);
  // Had Belay stopped looking, they would read as unknown by now.
  for (const side of sides) await side.allHealthy();

  const pairs = rounds as [number, number][];
  const measure = 'idle CPU with 300 workloads, against 3';
  return [ratioOfMeans(measure, pairs, '% of a core', { atMost: 1.25 })];
};
