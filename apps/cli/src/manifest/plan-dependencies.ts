import { type AppView, lookAlikeIn } from '#contracts';
import { lines, pathOf } from '../output.js';
import { differences, inOrder, send, type Step } from './change.js';
import { appsIn, environmentsIn, type Manifest } from './manifest.js';

/** These changes follow all apps' own, since an app may depend on one that the file names further down. */
export function planDependencies(manifest: Manifest, existing: AppView[]): Step[] {
  const named = environmentsIn(manifest).flatMap((home) =>
    appsIn(home).map((app) => ({ ...app, home: home.path })),
  );
  const paths = new Set([...named, ...existing].map(({ path }) => path));
  const pathsById = new Map(existing.map(({ id, path }) => [id, path]));

  return named.flatMap(({ wanted, path, home, place: ofApp }): Step[] => {
    const dependsOn = wanted.dependsOn?.map((ref) => (ref.includes('/') ? ref : `${home}/${ref}`));
    if (!dependsOn) return [];
    const place = [...ofApp, 'dependsOn'];
    const wrong = dependsOn.find((each) => each === path || !paths.has(each));
    if (wrong) {
      const mistake = lines(
        [`dependsOn: There is no other app ${wrong}.`, lookAlikeIn(wrong)],
        ' ',
      );
      return [{ place, mistake }];
    }

    const stored = existing.find((app) => app.path === path)?.dependsOn ?? [];
    const differing = differences(
      { dependsOn: inOrder(stored.flatMap((id) => pathsById.get(id) ?? [])) },
      { dependsOn: inOrder(dependsOn) },
    );
    if (differing.length === 0) return [];
    const make = (): Promise<unknown> => send('PATCH', pathOf(path), { dependsOn });
    return [{ what: `set what app ${path} depends on`, place, differences: differing, make }];
  });
}
