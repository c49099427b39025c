import {
  EnvironmentSettings,
  type EnvironmentView,
  MetricsSettings,
  type ProjectView,
} from '#contracts';
import { askApi } from '../api.js';
import {
  canKeepHeader,
  type Change,
  differences,
  headerNeeds,
  headerToSend,
  inUrl,
  type PlanOptions,
  send,
} from './change.js';
import { environmentsIn, type Located, type Manifest } from './manifest.js';
import type { ManifestEnvironment } from './schema.js';

const SETTINGS = EnvironmentSettings.keyof().options;

export async function planEnvironments(
  manifest: Manifest,
  projects: ProjectView[],
  options: PlanOptions,
): Promise<Change[]> {
  const changes: Change[] = [];
  for (const [index, { name }] of manifest.projects.entries()) {
    const existing = projects.find((project) => project.name === name);
    let id: unknown = existing?.id;
    if (!existing) {
      const make = async (): Promise<unknown> =>
        (id = (await send('POST', '/projects', { name })).id);
      changes.push({
        what: `create project ${name}`,
        place: ['projects', index],
        newName: name,
        make,
      });
    }
    for (const environment of environmentsIn(manifest).filter(({ place }) => place[1] === index)) {
      const found = existing?.environments.find((each) => each.name === environment.wanted.name);
      changes.push(
        ...(found ? updates(environment, found) : [creation(environment, () => String(id))]),
        ...(await planMetrics(environment, found, options)),
      );
    }
  }
  return changes;
}

function creation(
  { wanted, path, place }: Located<ManifestEnvironment>,
  projectId: () => string,
): Change {
  const settings = Object.fromEntries(SETTINGS.map((setting) => [setting, wanted[setting]]));
  return {
    what: `create environment ${path}`,
    place,
    newName: wanted.name,
    differences: differences(undefined, settings),
    make: () =>
      send('POST', `/projects/${projectId()}/environments`, { name: wanted.name, ...settings }),
  };
}

/** A setting that is left out stays as it is, so the file never lifts a protection that a person has set. */
const updates = (
  { wanted, path, place }: Located<ManifestEnvironment>,
  existing: EnvironmentView,
): Change[] =>
  SETTINGS.flatMap((setting) => {
    const value = wanted[setting];
    if (value === undefined || value === existing[setting]) return [];
    const verb =
      setting === 'protected' ? `${value ? '' : 'un'}protect` : `set ${setting} to ${value} in`;
    return {
      what: `${verb} environment ${path}`,
      place,
      differences: differences({ [setting]: existing[setting] }, { [setting]: value }),
      make: () => send('PATCH', `/environments/${existing.id}`, { [setting]: value }),
    };
  });

async function planMetrics(
  { wanted: { metrics }, path, place }: Located<ManifestEnvironment>,
  existing: EnvironmentView | undefined,
  options: PlanOptions,
): Promise<Change[]> {
  if (!metrics) return [];
  const route = `/environments/${existing?.id ?? inUrl(path)}/metrics`;
  const stored = existing ? await askApi(MetricsSettings, 'GET', route) : undefined;
  const { url, header, queries } = metrics;
  const differing = differences(stored?.url ? stored : undefined, {
    url,
    headerName: header?.name,
    queries,
  });
  const keepsHeader = canKeepHeader(stored, metrics, options);
  if (differing.length === 0 && keepsHeader) return [];
  return [
    {
      what: `set the metrics of environment ${path}`,
      place: [...place, 'metrics'],
      differences: differing,
      needs: keepsHeader ? [] : headerNeeds(header),
      make: () =>
        send('PUT', route, {
          url,
          queries,
          header: keepsHeader ? undefined : headerToSend(header),
        }),
    },
  ];
}
