import { isDeepStrictEqual } from 'node:util';
import type { AppView } from '#contracts';
import { StartupError } from '#settings';
import { callApi } from '../api.js';
import type { Manifest } from './manifest.js';
import type { Change } from './plan.js';

/** These changes come last, since an app may depend on one that the file names further down. */
export function planDependencies(manifest: Manifest, existing: AppView[]): Change[] {
  const named = manifest.projects.flatMap((project, first) =>
    project.environments.flatMap((environment, second) =>
      environment.apps.map(({ name, dependsOn }, third) => {
        const home = `${project.name}/${environment.name}`;
        return {
          path: `${home}/${name}`,
          wanted: dependsOn?.map((ref) => (ref.includes('/') ? ref : `${home}/${ref}`)),
          place: ['projects', first, 'environments', second, 'apps', third, 'dependsOn'],
        };
      }),
    ),
  );
  const paths = new Set([...named, ...existing].map(({ path }) => path));
  const pathsById = new Map(existing.map(({ id, path }) => [id, path]));

  return named.flatMap(({ path, wanted, place }) => {
    if (!wanted) return [];
    const wrong = wanted.find((each) => each === path || !paths.has(each));
    if (wrong) {
      const mistake = `${manifest.where(place)}: dependsOn: There is no other app ${wrong}.`;
      throw new StartupError(`${mistake}\nNothing was applied.`);
    }
    const stored = existing.find((app) => app.path === path)?.dependsOn ?? [];
    if (isDeepStrictEqual(new Set(wanted), new Set(stored.map((id) => pathsById.get(id)))))
      return [];
    const make = (): Promise<unknown> =>
      callApi('PATCH', `/apps/${encodeURIComponent(path)}`, { dependsOn: wanted });
    return [{ what: `set what app ${path} depends on`, place, make }];
  });
}
