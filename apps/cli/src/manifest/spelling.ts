import type { AppView, ProjectView } from '#contracts';
import type { Manifest } from './manifest.js';

/**
 * Editors write "ü" as one character, or as "u" and an accent. Both mean the same, so each name
 * gets the spelling that Belay has for it. A new one gets the usual spelling, NFC.
 */
export function respelled(manifest: Manifest, projects: ProjectView[], apps: AppView[]): Manifest {
  const stored = new Set([
    ...projects.flatMap(({ name, environments }) => [
      name,
      ...environments.map((each) => `${name}/${each.name}`),
    ]),
    ...apps.map(({ path }) => path),
  ]);
  const byUsual = new Map([...stored].map((path) => [path.normalize(), path]));
  const nameAt = (...segments: string[]): string => {
    const path = segments.join('/');
    const known = stored.has(path) ? path : (byUsual.get(path.normalize()) ?? path.normalize());
    return known.slice(known.lastIndexOf('/') + 1);
  };
  const pathAt = (path: string): string =>
    path
      .split('/')
      .map((_segment, index, all) => nameAt(...all.slice(0, index + 1)))
      .join('/');

  return {
    ...manifest,
    channels: manifest.channels.map(usual),
    projects: manifest.projects.map(({ name: project, renamedFrom, environments }) => ({
      name: nameAt(project),
      renamedFrom: renamedFrom && nameAt(renamedFrom),
      environments: environments.map((home) => ({
        ...home,
        name: nameAt(project, home.name),
        renamedFrom: home.renamedFrom && nameAt(project, home.renamedFrom),
        apps: home.apps.map((app) => ({
          ...app,
          name: nameAt(project, home.name, app.name),
          dependsOn: app.dependsOn?.map((ref) =>
            pathAt(ref.includes('/') ? ref : `${project}/${home.name}/${ref}`),
          ),
          checks: app.checks?.map(usual),
        })),
      })),
    })),
  };
}

const usual = <Item extends { name: string }>(item: Item): Item => ({
  ...item,
  name: item.name.normalize(),
});
