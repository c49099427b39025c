import { listWorkloads, type WorkloadView } from '#contracts';
import { askApi, withQuery } from '../api.js';
import type { Change, Mistake } from './change.js';

export async function findWorkloads(query: {
  cluster?: string;
  namespace: string;
  selector?: string;
}): Promise<WorkloadView[]> {
  return (await askApi(listWorkloads.output, 'GET', withQuery('/workloads', query))).items;
}

/** Asks the clusters beforehand, so that a mistyped name does not leave the file half applied. */
export async function workloadMistakes(changes: Change[]): Promise<Mistake[]> {
  const namespaces = new Map<string, WorkloadView[] | Error>();
  const claimed = new Set<WorkloadView>();
  const mistakes: Mistake[] = [];
  for (const { runs, place } of changes) {
    if (runs?.runtime.kind !== 'kubernetes') continue;
    const { cluster, namespace, workload, container } = runs.runtime;
    const key = `${cluster}/${namespace}`;
    const all =
      namespaces.get(key) ??
      (await findWorkloads({ cluster, namespace }).catch((error: Error) => error));
    namespaces.set(key, all);
    const found = all instanceof Error ? undefined : all.find((each) => each.workload === workload);
    const mistake = (field: string, message: string): void => {
      mistakes.push({ place: [...place, 'runtime', field], mistake: message });
    };

    if (all instanceof Error) mistake('namespace', all.message);
    else if (!found) mistake('workload', `There is no ${workload} in ${namespace}.`);
    else if (claimed.has(found) || (found.appId && found.appId !== runs.appId))
      mistake('workload', `${workload} belongs to another app.`);
    else if (container && !found.containers.includes(container))
      mistake('container', `${workload} has no container ${container}.`);
    if (found) claimed.add(found);
  }
  return mistakes;
}
