import { stringify } from 'yaml';
import { describeReleaser } from '#domain';
import { StartupError } from '#settings';
import { save } from './save.js';
import type { ManifestInput } from './schema.js';
import { findWorkloads } from './workloads.js';

export interface ImportOptions {
  namespace: string;
  selector?: string;
  cluster?: string;
  project?: string;
  environment: string;
  output: string;
}

export async function importWorkloads(options: ImportOptions): Promise<void> {
  const { namespace, selector, cluster, project = namespace, environment, output } = options;
  const found = await findWorkloads({ cluster, namespace, selector });
  const free = found.filter(({ appId, releasedBy }) => appId === null && !releasedBy);
  for (const { workload, releasedBy } of found)
    if (releasedBy) console.error(`belay: Left out ${workload}: ${describeReleaser(releasedBy)}`);
  if (free.length === 0) {
    throw new StartupError(
      `Found ${found.length} workloads in ${namespace}, and none that is not an app already.`,
    );
  }

  const apps = free.map(({ name, workload }) => ({
    // A Deployment and a StatefulSet may have one name; two apps may not.
    name: free.some((other) => other.name === name && other.workload !== workload)
      ? workload.replace('/', '-')
      : name,
    runtime: { kind: 'kubernetes' as const, cluster, namespace, workload },
  }));
  const text = stringify({
    projects: [{ name: project, environments: [{ name: environment, apps }] }],
  } satisfies ManifestInput);
  save(
    text,
    output,
    `Wrote ${apps.length} apps to ${output}. Look it over, then run: belay apply -f ${output}`,
  );
}
