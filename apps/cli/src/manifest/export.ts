import { Document } from 'yaml';
import {
  AdoptionRuleView,
  AppView,
  ChannelView,
  createEnvironment,
  type EnvironmentView,
  MetricsSettings,
  PAGERDUTY_URL,
  ProjectView,
  SessionView,
  WorkloadSettings,
} from '#contracts';
import { askApi, listAll } from '../api.js';
import { withoutDefaults } from './defaults.js';
import { appEntry, madeByRules, unlessEmpty } from './export-apps.js';
import { SecretNames } from './export-secrets.js';
import { save } from './save.js';
import { Channel } from './schema.js';

const INCOMPLETE =
  "A restricted member is shown no URL's query or login, so this export lacks them, and applying it would remove them. Apply an owner's or an admin's export.";

const byName = <Item extends { name: string }>(items: Item[]): Item[] =>
  items.toSorted((one, other) => (one.name < other.name ? -1 : 1));

const keyOf = ({ cluster, namespace, selector }: AdoptionRuleView): string =>
  [cluster, namespace, selector].join(' ');

export async function exportSetUp({ output }: { output: string }): Promise<void> {
  const secrets = new SecretNames();
  const rules = (await listAll(AdoptionRuleView, '/adoption-rules')).sort((one, other) =>
    keyOf(one) < keyOf(other) ? -1 : 1,
  );
  const apps = await appEntries(rules, secrets);
  const projects: object[] = [];
  for (const project of byName(await listAll(ProjectView, '/projects'))) {
    const environments: object[] = [];
    for (const environment of byName(project.environments)) {
      environments.push({
        ...(await environmentEntry(project, environment, secrets)),
        adoptionRules: unlessEmpty(
          rules.filter((rule) => rule.environmentId === environment.id).map(ruleEntry),
        ),
        apps: apps.get(environment.id),
      });
    }
    projects.push({ name: project.name, environments: unlessEmpty(environments) });
  }
  const channels = (await listAll(ChannelView, '/channels'))
    .toReversed()
    .map((each) => channelEntry(each, secrets));

  const document = new Document(
    { projects, channels: unlessEmpty(channels) },
    { aliasDuplicateObjects: false },
  );
  const comments = [];
  if (await isRestricted()) {
    console.error(`belay: ${INCOMPLETE}`);
    comments.push(` ${INCOMPLETE}`);
  }
  if (secrets.names.size > 0) {
    const heading = ' `belay apply` takes the secrets from these variables:';
    comments.push([heading, ...secrets.names].join('\n   '));
  }
  document.commentBefore = comments.join('\n') || null;
  save(document.toString({ lineWidth: 0 }), output, `Wrote ${output}.`);
}

/** A key's session names only the organization of that key. */
async function isRestricted(): Promise<boolean> {
  const { organizations } = await askApi(SessionView, 'GET', '/session');
  return organizations.some(({ role }) => role === 'restricted');
}

/** By environment. A preview is no part of the set-up, and an app whose workload is gone could not be made again. */
async function appEntries(
  rules: AdoptionRuleView[],
  secrets: SecretNames,
): Promise<Map<string, object[]>> {
  const all = (await listAll(AppView, '/apps')).filter(
    ({ preview, state }) => !preview && state !== 'deleting',
  );
  for (const { path } of all.filter(({ gone }) => gone))
    console.error(`belay: Left out ${path}: its workload is gone.`);
  const apps = byName(all.filter(({ gone }) => !gone));
  const paths = new Map(apps.map(({ id, path }) => [id, path]));
  const needed = new Set(apps.flatMap(({ dependsOn }) => dependsOn));
  const implied = await madeByRules(rules, apps);

  const entries = new Map<string, object[]>();
  for (const app of apps) {
    const entry = await appEntry(app, paths, secrets);
    const { name: _name, runtime: _runtime, ...own } = entry;
    if (implied.has(app.id) && !needed.has(app.id) && !Object.values(own).some(Boolean)) continue;
    entries.set(app.environmentId, [...(entries.get(app.environmentId) ?? []), entry]);
  }
  return entries;
}

async function environmentEntry(
  project: ProjectView,
  environment: EnvironmentView,
  secrets: SecretNames,
): Promise<object> {
  const { id, name, protected: isProtected, healthIncidents, openPlans } = environment;
  const { url, headerName, queries } = await askApi(
    MetricsSettings,
    'GET',
    `/environments/${id}/metrics`,
  );
  const words = [project.name, name, 'metrics'];
  const Settings = createEnvironment.input.omit({ projectId: true });
  return {
    ...withoutDefaults(Settings, { name, protected: isProtected, healthIncidents, openPlans }),
    metrics: url
      ? {
          url: await secrets.address(url, ...words),
          header: secrets.header(headerName, ...words),
          queries: unlessEmpty(queries),
        }
      : undefined,
  };
}

function ruleEntry({ cluster, namespace, selector, runtime, except }: AdoptionRuleView): object {
  const { kind: _kind, ...settings } = withoutDefaults(WorkloadSettings, runtime);
  return {
    cluster,
    namespace,
    selector: selector ?? undefined,
    runtime: Object.keys(settings).length > 0 ? settings : undefined,
    except: unlessEmpty(except),
  };
}

function channelEntry({ kind, name, events, to, host }: ChannelView, secrets: SecretNames): object {
  if (kind === 'email') return withoutDefaults(Channel, { name, kind, to, events });
  const url = (): object => secrets.secret('channel', name, 'url');
  if (kind !== 'pagerduty') return withoutDefaults(Channel, { name, kind, url: url(), events });
  // Belay shows only the host. For PagerDuty's own the rest is known.
  const known = host?.endsWith('.pagerduty.com')
    ? Object.assign(new URL(PAGERDUTY_URL), { host }).href
    : undefined;
  const routingKey = secrets.secret('channel', name, 'routing key');
  const entry = withoutDefaults(Channel, {
    name,
    kind,
    routingKey,
    url: known ?? PAGERDUTY_URL,
    events,
  });
  return known ? entry : { ...entry, url: url() };
}
