import type { AppView, ProjectView } from '#contracts';
import { environmentPaths, send, type Step } from './change.js';
import type { Manifest, Place } from './manifest.js';

interface Renames {
  steps: Step[];
  /** What Belay holds once those steps are made. The rest of the file is compared with this. */
  projects: ProjectView[];
  apps: AppView[];
}

export function planRenames(manifest: Manifest, stored: ProjectView[], apps: AppView[]): Renames {
  const steps: Step[] = [];
  const projects = structuredClone(stored);
  rename(steps, 'project', ['projects'], manifest.projects, projects);
  for (const [index, { name, environments }] of manifest.projects.entries()) {
    const existing = projects.find((project) => project.name === name)?.environments ?? [];
    const place = ['projects', index, 'environments'];
    rename(steps, 'environment', place, environments, existing, `${name}/`);
  }
  const paths = environmentPaths(projects);
  const moved = apps.map((app) => ({
    ...app,
    path: `${paths.get(app.environmentId)}/${app.name}`,
  }));
  return { steps, projects, apps: moved };
}

/** Adds the steps, and gives those of `existing` their new names. */
function rename(
  steps: Step[],
  kind: 'project' | 'environment',
  list: Place,
  wanted: { name: string; renamedFrom?: string }[],
  existing: { id: string; name: string }[],
  prefix = '',
): void {
  for (const [index, { name, renamedFrom }] of wanted.entries()) {
    const old = existing.find((each) => each.name === renamedFrom);
    if (!old || existing.some((each) => each.name === name)) continue;
    const place = [...list, index, 'renamedFrom'];
    if (wanted.some((each) => each.name === renamedFrom)) {
      steps.push({ place, mistake: `renamedFrom: The file still has the ${kind} ${old.name}.` });
      continue;
    }
    steps.push({
      what: `rename ${kind} ${prefix}${old.name} to ${name}`,
      place,
      newName: name,
      make: () => send('PATCH', `/${kind}s/${old.id}`, { name }),
    });
    old.name = name;
  }
}
