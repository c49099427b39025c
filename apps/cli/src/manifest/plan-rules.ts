import { AdoptionRuleView, listClusters, type ProjectView, WorkloadSettings } from '#contracts';
import { askApi, listAll } from '../api.js';
import { differences, environmentPaths, inOrder, inUrl, send, type Step } from './change.js';
import { withoutDefaults } from './defaults.js';
import { environmentsIn, type Manifest } from './manifest.js';
import { findWorkloads } from './workloads.js';

const DEFAULTS = WorkloadSettings.parse({});

/** A rule is known by its cluster, its namespace and its selector. */
export async function planRules(manifest: Manifest, projects: ProjectView[]): Promise<Step[]> {
  const all = environmentsIn(manifest).flatMap(({ wanted, path, place }) =>
    wanted.adoptionRules.map((rule, index) => ({
      rule,
      path,
      place: [...place, 'adoptionRules', index],
    })),
  );
  if (all.length === 0) return [];
  const existing = await listAll(AdoptionRuleView, '/adoption-rules');
  const [usual] = (await askApi(listClusters.output, 'GET', '/clusters')).items;
  const paths = environmentPaths(projects);

  const [steps, seen]: [Step[], Set<string>] = [[], new Set()];
  // Those with a selector first, or one without would adopt their workloads.
  for (const { rule, path, place } of all.toSorted(
    (one, other) => +!one.rule.selector - +!other.rule.selector,
  )) {
    const { cluster = usual?.name, namespace, selector = null, runtime = DEFAULTS } = rule;
    const title = `adoption rule for ${selector ? `${selector} in ` : ''}namespace ${namespace}`;
    const stored = existing.find(
      (each) =>
        each.cluster === cluster && each.namespace === namespace && each.selector === selector,
    );
    const home = stored && paths.get(stored.environmentId);
    const mistake = seen.has(`${cluster} ${title}`)
      ? `The file has an ${title} already.`
      : stored
        ? home !== path && `The environment ${home} has an ${title} already.`
        : await findWorkloads({ cluster, namespace, selector: rule.selector }).then(
            () => false as const,
            (error: Error) => error.message,
          );
    seen.add(`${cluster} ${title}`);

    // Belay adds to `except` by itself, so that stays as it is unless the file gives it.
    const { except = stored?.except ?? [] } = rule;
    const shown = (settings: WorkloadSettings, names: string[]): object => ({
      runtime: {
        ...(stored ? settings : withoutDefaults(WorkloadSettings, settings)),
        kind: undefined,
      },
      except: names.length > 0 ? inOrder(names) : undefined,
    });
    const differing = differences(
      stored && shown(stored.runtime, stored.except),
      shown(runtime, except),
    );
    if (mistake) steps.push({ place, mistake });
    else if (!stored || differing.length > 0) {
      steps.push({
        what: `${stored ? 'change' : 'create'} ${title} in environment ${path}`,
        place,
        differences: differing,
        make: async () =>
          tellOf(
            title,
            await (stored
              ? send('PATCH', `/adoption-rules/${stored.id}`, { runtime, except: rule.except })
              : send('POST', `/environments/${inUrl(path)}/adoption-rules`, rule)),
          ),
      });
    }
  }
  return steps;
}

function tellOf(title: string, answer: unknown): void {
  const { leftOut = [], problems = [] } = AdoptionRuleView.parse(answer).status ?? {};
  for (const note of [
    ...problems,
    ...leftOut.map(({ workload, why }) => `Left out ${workload}: ${why}`),
  ])
    console.error(`belay: ${title}: ${note}`);
}
