import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import {
  type AppView,
  EnvironmentSettings,
  type EnvironmentView,
  type ProjectView,
  type RuntimeConfig,
} from '#contracts';
import { askApi } from '../api.js';
import type { Manifest, ManifestApp, ManifestEnvironment, Place } from './manifest.js';

export interface Change {
  what: string;
  place: Place;
  /** Set if the change gives an app this runtime. */
  runs?: { runtime: RuntimeConfig; appId?: string };
  make(): Promise<unknown>;
}

/** Something that exists, or will once an earlier change is made. */
interface Parent {
  id?: string;
  path: string;
  place: Place;
}

const Answer = z.object({
  id: z.string(),
  path: z.string().optional(),
  warning: z.string().optional(),
});

async function send(method: string, path: string, body: object): Promise<{ id: string }> {
  const answer = await askApi(Answer, method, path, body);
  if (answer.warning) console.error(`belay: ${answer.path}: ${answer.warning}`);
  return answer;
}

/** What must change for Belay to hold all that the manifest says. Nothing is ever deleted. */
export function plan(manifest: Manifest, projects: ProjectView[], apps: AppView[]): Change[] {
  const appsByPath = new Map(apps.map((app) => [app.path, app]));
  return manifest.projects.flatMap(({ name, environments }, index) => {
    const existing = projects.find((project) => project.name === name);
    const project: Parent = { id: existing?.id, path: name, place: ['projects', index] };
    return [
      ...(existing ? [] : [create('project', project, () => send('POST', '/projects', { name }))]),
      ...environments.flatMap((wanted, at) => {
        const found = existing?.environments.find((each) => each.name === wanted.name);
        const environment = {
          id: found?.id,
          path: `${name}/${wanted.name}`,
          place: [...project.place, 'environments', at],
        };
        return [
          ...planEnvironment(wanted, found, environment, project),
          ...wanted.apps.flatMap((app, position) => {
            const path = `${environment.path}/${app.name}`;
            return planApp(
              app,
              appsByPath.get(path),
              { path, place: [...environment.place, 'apps', position] },
              environment,
            );
          }),
        ];
      }),
    ];
  });
}

const create = (kind: string, thing: Parent, post: () => Promise<{ id: string }>): Change => ({
  what: `create ${kind} ${thing.path}`,
  place: thing.place,
  make: async () => (thing.id = (await post()).id),
});

/** A setting that is left out stays as it is, so the file never lifts a protection that a person has set. */
function planEnvironment(
  { apps: _apps, ...wanted }: ManifestEnvironment,
  existing: EnvironmentView | undefined,
  environment: Parent,
  project: Parent,
): Change[] {
  if (!existing) {
    return [
      create('environment', environment, () =>
        send('POST', `/projects/${project.id}/environments`, wanted),
      ),
    ];
  }
  return EnvironmentSettings.keyof().options.flatMap((setting) => {
    const value = wanted[setting];
    if (value === undefined || value === existing[setting]) return [];
    const verb =
      setting === 'protected' ? `${value ? '' : 'un'}protect` : `set ${setting} to ${value} in`;
    return {
      what: `${verb} environment ${environment.path}`,
      place: environment.place,
      make: () => send('PATCH', `/environments/${existing.id}`, { [setting]: value }),
    };
  });
}

function planApp(
  { name, runtime }: ManifestApp,
  existing: AppView | undefined,
  app: Parent,
  environment: Parent,
): Change[] {
  if (!existing) {
    const post = (): Promise<{ id: string }> =>
      send('POST', '/apps', { environmentId: environment.id, name, runtime });
    return [{ ...create('app', app, post), runs: { runtime } }];
  }
  if (isSameRuntime(runtime, existing.runtime)) return [];
  const make = (): Promise<unknown> => send('PATCH', `/apps/${existing.id}`, { runtime });
  return [
    {
      what: `change the runtime of app ${app.path}`,
      place: app.place,
      runs: { runtime, appId: existing.id },
      make,
    },
  ];
}

/** Belay fills in the cluster and the container when it adopts a workload. */
function isSameRuntime(wanted: RuntimeConfig, stored: RuntimeConfig): boolean {
  if (wanted.kind !== 'kubernetes' || stored.kind !== 'kubernetes')
    return isDeepStrictEqual(wanted, stored);
  const filledIn = { cluster: stored.cluster, container: stored.container };
  return isDeepStrictEqual({ ...filledIn, ...wanted }, { ...filledIn, ...stored });
}
