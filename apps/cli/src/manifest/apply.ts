import { AppView, newNameProblem, ProjectView } from '#contracts';
import { count } from '#domain';
import { Mask } from '#secrets';
import { StartupError } from '#settings';
import { listAll } from '../api.js';
import { lines, prefixed, print } from '../output.js';
import type { Change, Mistake, PlanOptions, Step } from './change.js';
import { appsIn, environmentsIn, type Manifest, readManifest } from './manifest.js';
import { planMarks, planRuntime } from './plan-apps.js';
import { planChannels } from './plan-channels.js';
import { planChecks } from './plan-checks.js';
import { planDependencies } from './plan-dependencies.js';
import { planEnvironments } from './plan-environments.js';
import { planRenames } from './plan-renames.js';
import { planRules } from './plan-rules.js';
import { respelled } from './spelling.js';
import { isUnset, valueOf } from './variables.js';
import { workloadMistakes } from './workloads.js';

export interface ApplyOptions extends PlanOptions {
  file: string;
  dryRun?: boolean;
}

export async function apply({ file, dryRun, ...options }: ApplyOptions): Promise<void> {
  const manifest = await readManifest(file);
  const steps = await plan(manifest, options);
  const changes = steps.filter((step) => 'make' in step);
  const mistakes = [
    ...steps.filter((step) => 'mistake' in step),
    ...changes.flatMap(nameMistakes),
    ...(await workloadMistakes(changes)),
    // A dry run is what a pull request makes, and that is often given no secrets.
    ...changes.flatMap((change) => secretMistakes(change, dryRun === true)),
  ].map(({ place, mistake }) => `${manifest.where(place)}: ${mistake}`);
  if (mistakes.length > 0) throw new StartupError([...mistakes, 'Nothing was applied.'].join('\n'));

  for (const change of changes) {
    if (!dryRun) await make(change, manifest);
    print({}, undefined, dryRun ? await preview(change) : change.what);
  }
  const made = `${count(changes.length, 'change')} ${dryRun ? 'would be made' : 'made'}.`;
  console.log(changes.length > 0 ? made : 'Nothing to change.');
}

/** What must change for Belay to hold all that the file says. Rules come after apps, or they would adopt those first. */
async function plan(written: Manifest, options: PlanOptions): Promise<Step[]> {
  const stored = [
    await listAll(ProjectView, '/projects'),
    await listAll(AppView, '/apps'),
  ] as const;
  const { steps, projects, apps } = planRenames(respelled(written, ...stored), ...stored);
  // A rename moves all that is in it to other paths.
  const manifest = respelled(written, projects, apps);
  const byPath = new Map(apps.map((app) => [app.path, app]));
  steps.push(...(await planEnvironments(manifest, projects, options)));
  for (const app of environmentsIn(manifest).flatMap(appsIn)) {
    const existing = byPath.get(app.path);
    steps.push(
      ...(await planRuntime(app, existing, options)),
      ...(await planMarks(app, existing)),
      ...(await planChecks(app, existing, options)),
    );
  }
  return [
    ...steps,
    ...planDependencies(manifest, apps),
    ...(await planRules(manifest, projects)),
    ...(await planChannels(manifest, options)),
  ];
}

/** Only for what is new: a name that Belay has already stays in use, whatever it holds. */
function nameMistakes({ newName, place }: Change): Mistake[] {
  const problem = newName && newNameProblem(newName);
  return problem ? [{ place: [...place, 'name'], mistake: `name: ${problem}` }] : [];
}

const secretMistakes = ({ needs = [], place }: Change, mayBeUnset: boolean): Mistake[] =>
  needs.flatMap(({ secret, form, field }) => {
    const value = valueOf(secret);
    const [issue] = form.safeParse(value).error?.issues ?? [];
    const mistake =
      value === undefined
        ? !mayBeUnset && isUnset(secret)
        : issue && `${secret.env}: ${issue.message}`;
    return mistake ? [{ place: [...place, ...field], mistake }] : [];
  });

async function make(change: Change, manifest: Manifest): Promise<void> {
  await change.make().catch((cause: Error) => {
    const rest = 'What is listed above is applied; run this again for the rest.';
    throw new StartupError(`${manifest.where(change.place)}: ${cause.message}\n${rest}`, { cause });
  });
}

/** A command or an address may hold a secret, and a dry run's output is often posted. */
async function preview({ what, differences = [], needs = [] }: Change): Promise<string> {
  const masked = await new Mask().text(lines(differences), { isSettings: true });
  const secrets = needs.map(
    ({ secret, field }) =>
      `+ ${field.join('.')}: from ${secret.env}${valueOf(secret) ? '' : ', which is not set'}`,
  );
  const detail = lines([masked, ...secrets]);
  return lines([what, detail && prefixed('  ', detail)]);
}
