import { AppView, listWorkloads, ProjectView, type WorkloadView } from '#contracts';
import { StartupError } from '#settings';
import { askApi, listAll, withQuery } from '../api.js';
import { planDependencies } from './dependencies.js';
import { type Manifest, readManifest } from './manifest.js';
import { type Change, plan } from './plan.js';

export async function apply({ file, dryRun }: { file: string; dryRun?: boolean }): Promise<void> {
  const manifest = readManifest(file);
  const apps = await listAll(AppView, '/apps');
  const changes = [
    ...plan(manifest, await listAll(ProjectView, '/projects'), apps),
    ...planDependencies(manifest, apps),
  ];
  const mistakes = await workloadMistakes(manifest, changes);
  if (mistakes.length > 0) throw new StartupError([...mistakes, 'Nothing was applied.'].join('\n'));

  for (const change of changes) {
    if (!dryRun) {
      await change.make().catch((cause: Error) => {
        const rest = 'What is listed above is applied; run this again for the rest.';
        throw new StartupError(`${manifest.where(change.place)}: ${cause.message}\n${rest}`, {
          cause,
        });
      });
    }
    console.log(change.what);
  }
  if (changes.length === 0) console.log('Nothing to change.');
  else
    console.log(
      `${changes.length} ${changes.length === 1 ? 'change' : 'changes'} ${dryRun ? 'would be made' : 'made'}.`,
    );
}

export async function findWorkloads(query: {
  cluster?: string;
  namespace: string;
  selector?: string;
}): Promise<WorkloadView[]> {
  return (await askApi(listWorkloads.output, 'GET', withQuery('/workloads', query))).items;
}

/** Asks the clusters beforehand, so that a mistyped name does not leave the file half applied. */
async function workloadMistakes(manifest: Manifest, changes: Change[]): Promise<string[]> {
  const namespaces = new Map<string, WorkloadView[] | Error>();
  const claimed = new Set<WorkloadView>();
  const mistakes: string[] = [];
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
      mistakes.push(`${manifest.where([...place, 'runtime', field])}: ${message}`);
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
