import { type AppView, EnvironmentView, RuntimeConfig } from '#contracts';
import { withoutCredentials } from '#domain';
import { askApi } from '../api.js';
import { pathOf } from '../output.js';
import { type Change, differences, inOrder, inUrl, type PlanOptions, send } from './change.js';
import { withoutDefaults } from './defaults.js';
import type { Located } from './manifest.js';
import type { ManifestApp } from './schema.js';
import { hasGitCredentials, marksOf } from './stored-app.js';
import { variableOf } from './variables.js';

export async function planRuntime(
  { wanted: { name, runtime }, path, place }: Located<ManifestApp>,
  existing: AppView | undefined,
  options: PlanOptions,
): Promise<Change[]> {
  const shown = withoutCredentials(runtime);
  if (!existing) {
    const make = async (): Promise<unknown> => {
      const home = path.slice(0, path.lastIndexOf('/'));
      const { id: environmentId } = await askApi(
        EnvironmentView,
        'GET',
        `/environments/${inUrl(home)}`,
      );
      return send('POST', '/apps', { environmentId, name, runtime });
    };
    const all = differences(undefined, withoutDefaults(RuntimeConfig, shown));
    return [
      {
        what: `create app ${path}`,
        place,
        newName: name,
        differences: all,
        runs: { runtime },
        make,
      },
    ];
  }

  // Belay fills in the cluster and the container when it adopts a workload.
  const { runtime: stored } = existing;
  const filledIn =
    stored.kind === 'kubernetes' ? { cluster: stored.cluster, container: stored.container } : {};
  const differing = differences(stored, { ...filledIn, ...shown });
  if (
    differing.length === 0 &&
    !(shown !== runtime && (await mustSendCredentials(runtime, existing, options)))
  )
    return [];
  return [
    {
      what: `change the runtime of app ${path}`,
      place,
      differences: differing,
      runs: { runtime, appId: existing.id },
      async make() {
        const { outdated } = await send('PATCH', `/apps/${existing.id}`, { runtime });
        if (outdated)
          console.error(
            `belay: ${path} runs with its old settings until it is restarted or deployed.`,
          );
      },
    },
  ];
}

/** For a repository's address that has credentials. Those in the file itself are always sent, as version 0.1 did. */
async function mustSendCredentials(
  runtime: RuntimeConfig,
  { id }: AppView,
  { updateSecrets }: PlanOptions,
): Promise<boolean> {
  if (updateSecrets || !variableOf(runtime.kind === 'process' && runtime.repository)) return true;
  return !(await hasGitCredentials(id));
}

/** A list that is given is the whole list. One that is left out stays as it is. */
export async function planMarks(
  { wanted, path, place }: Located<ManifestApp>,
  existing?: AppView,
): Promise<Change[]> {
  const stored =
    existing && (wanted.plain ?? wanted.locked) ? await marksOf(existing.id) : undefined;
  return (['locked', 'plain'] as const).flatMap((mark) => {
    const [before, after = before] = [stored?.[mark] ?? [], wanted[mark]];
    const changed = inOrder([...before, ...after]).filter(
      (name) => before.includes(name) !== after.includes(name),
    );
    if (changed.length === 0) return [];
    const make = async (): Promise<void> => {
      for (const name of changed)
        await send('PATCH', `${pathOf(path)}/env/${name}`, {
          [mark]: after.includes(name),
          ahead: true,
        });
    };
    return {
      what: `set the ${mark} names of app ${path}`,
      place: [...place, mark],
      differences: changed.map((name) => `${after.includes(name) ? '+' : '-'} ${name}`),
      make,
    };
  });
}
