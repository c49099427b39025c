import { type AdoptionRuleView, type AppView, type CheckView, RuntimeConfig } from '#contracts';
import { differences, inOrder } from './change.js';
import { withoutDefaults } from './defaults.js';
import type { SecretNames } from './export-secrets.js';
import { checksOf } from './plan-checks.js';
import { Check } from './schema.js';
import { hasGitCredentials, marksOf } from './stored-app.js';
import { findWorkloads } from './workloads.js';

export const unlessEmpty = <Item>(items: Item[]): Item[] | undefined =>
  items.length > 0 ? items : undefined;

/** @param paths of the apps that the file can name, by id */
export async function appEntry(
  app: AppView,
  paths: Map<string, string>,
  secrets: SecretNames,
): Promise<Record<string, unknown>> {
  const [{ plain, locked }, stored] = await Promise.all([marksOf(app.id), checksOf(app.id)]);
  const checks: object[] = [];
  for (const check of stored.toReversed()) checks.push(await checkEntry(check, app.path, secrets));
  const home = app.path.slice(0, -app.name.length);
  const dependsOn = app.dependsOn
    .flatMap((id) => paths.get(id) ?? [])
    .map((path) => (path.startsWith(home) ? path.slice(home.length) : path));
  return {
    name: app.name,
    runtime: await runtimeEntry(app, secrets),
    dependsOn: unlessEmpty(inOrder(dependsOn)),
    plain: unlessEmpty(plain),
    locked: unlessEmpty(locked),
    checks: unlessEmpty(checks),
  };
}

async function runtimeEntry({ id, path, runtime }: AppView, secrets: SecretNames): Promise<object> {
  const short = withoutDefaults(RuntimeConfig, runtime);
  if (runtime.kind === 'kubernetes') return short;
  const { command, build, repository } = runtime;
  const isPrivate = repository && (await hasGitCredentials(id));
  return {
    ...short,
    command: await secrets.command(command, path, 'command'),
    build: build && (await secrets.command(build, path, 'build')),
    repository: isPrivate ? secrets.secret(path, 'repository') : repository,
  };
}

async function checkEntry(check: CheckView, path: string, secrets: SecretNames): Promise<object> {
  const { name, kind, url, query, threshold, headerName, hasKeyword } = check;
  const { intervalSeconds, timeoutSeconds, failuresToOpen, passesToClose } = check;
  const timing = { intervalSeconds, timeoutSeconds, failuresToOpen, passesToClose };
  return {
    ...withoutDefaults(Check, {
      name,
      kind,
      url,
      ...(kind === 'threshold' && { query, threshold }),
      ...timing,
    }),
    url: await secrets.address(url, path, name),
    header: secrets.header(headerName, path, name),
    keyword: hasKeyword ? secrets.secret(path, name, 'keyword') : undefined,
  };
}

/**
 * The ids of the apps that a rule would make just as they are. A file that listed those would be out of date as
 * soon as a workload came or went.
 */
export async function madeByRules(
  rules: AdoptionRuleView[],
  apps: AppView[],
): Promise<Set<string>> {
  const byId = new Map(apps.map((app) => [app.id, app]));
  const matches = new Map<string, boolean[]>();
  for (const rule of rules) {
    const { cluster, namespace, selector, environmentId, except } = rule;
    // If the cluster does not answer, all its apps are listed, which is no less true.
    const query = { cluster, namespace, selector: selector ?? undefined };
    for (const found of await findWorkloads(query).catch(() => [])) {
      const { workload, name, defaultContainer: container, releasedBy } = found;
      const app = byId.get(found.appId ?? '');
      if (!app || except.includes(workload)) continue;
      const made = { ...rule.runtime, kind: 'kubernetes', cluster, namespace, workload, container };
      const isSame =
        !releasedBy &&
        app.environmentId === environmentId &&
        app.name === name &&
        differences(app.runtime, made).length === 0;
      matches.set(app.id, [...(matches.get(app.id) ?? []), isSame]);
    }
  }
  return new Set([...matches].filter(([, all]) => all.every(Boolean)).map(([id]) => id));
}
