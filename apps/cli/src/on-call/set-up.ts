import {
  AlertSourceView,
  ChannelView,
  CreatedAlertSource,
  EnvironmentView,
  MetricsSettings,
} from '#contracts';
import { StartupError } from '#settings';
import { askApi, callApi, listAll } from '../api.js';
import { type Output, print, table } from '../output.js';

export type SourceOptions = Output & { environment?: string[]; cluster?: string };
export type SettingsOptions = Output & { healthIncidents?: boolean; openPlans?: number };
export type MetricsOptions = Output & { query?: string[]; header?: string };
export type ChannelOptions = Output & { url?: string };

const environmentPath = (ref: string): string => `/environments/${encodeURIComponent(ref)}`;

/** A secret in an argument would be in the shell's history, and in the list of processes. */
function secretIn(variable: string): string {
  const value = process.env[variable]?.trim();
  if (!value) throw new StartupError(`${variable}: must be set`);
  return value;
}

/** Standard output has the receiver alone, so that it can go into a file. */
export async function addSource(
  name: string,
  { environment: environments, cluster, ...output }: SourceOptions,
): Promise<void> {
  const source = await askApi(CreatedAlertSource, 'POST', '/alert-sources', {
    name,
    environments,
    cluster,
  });
  print(output, source, source.receiver.trimEnd());
  if (!output.json) console.error(`Added ${source.id}. Its key is shown only this once.`);
}

export async function sources(output: Output): Promise<void> {
  const items = await listAll(AlertSourceView, '/alert-sources');
  const rows = items.map(({ id, name, environments, cluster, lastHeardAt }) => [
    id,
    name,
    environments?.join(',') ?? 'all',
    cluster ?? 'all',
    lastHeardAt ?? 'never',
  ]);
  print(output, items, table([['ID', 'NAME', 'ENVIRONMENTS', 'CLUSTER', 'LAST HEARD'], ...rows]));
}

export async function rename(
  collection: 'projects' | 'environments',
  ref: string,
  name: string,
): Promise<void> {
  await callApi('PATCH', `/${collection}/${encodeURIComponent(ref)}`, { name });
  console.log('Renamed. If a belay.yaml names it, change the name there too.');
}

export async function remove(
  collection: 'alert-sources' | 'channels' | 'projects' | 'environments',
  id: string,
): Promise<void> {
  await callApi('DELETE', `/${collection}/${encodeURIComponent(id)}`);
  console.log('Deleted.');
}

export async function setEnvironment(
  ref: string,
  { json, ...changes }: SettingsOptions,
): Promise<void> {
  const environment = await askApi(EnvironmentView, 'PATCH', environmentPath(ref), changes);
  const { name, healthIncidents, openPlans } = environment;
  print(
    { json },
    environment,
    `${name}: health incidents are ${healthIncidents ? 'on' : 'off'}; open plans: ${openPlans} at most.`,
  );
}

export async function setPrometheus(
  ref: string,
  url: string,
  { query = [], header, ...output }: MetricsOptions,
): Promise<void> {
  const path = `${environmentPath(ref)}/metrics`;
  if (url === 'none') {
    await callApi('DELETE', path);
    return print(output, {}, 'The environment has no Prometheus now.');
  }
  const queries = query.map((text) => {
    const [, name, promQl] = /^([^={(]+)=(.+)$/s.exec(text) ?? [];
    if (!name) throw new StartupError('--query: must be a name, "=" and PromQL');
    return { name, query: promQl };
  });
  const settings = await askApi(MetricsSettings, 'PUT', path, {
    url,
    queries,
    header: header ? { name: header, value: secretIn('PROMETHEUS_HEADER_VALUE') } : undefined,
  });
  const names = settings.queries.map(({ name }) => name).join(', ');
  print(output, settings, `Metrics come from ${settings.url}. Named queries: ${names || 'none'}.`);
}

export async function channels(output: Output): Promise<void> {
  const items = await listAll(ChannelView, '/channels');
  const rows = items.map(({ id, kind, name, events, failure }) => [
    id,
    kind,
    name,
    events.join(','),
    failure?.error.replaceAll(/\s+/g, ' ') ?? '',
  ]);
  print(output, items, table([['ID', 'KIND', 'NAME', 'EVENTS', 'FAILING'], ...rows]));
}

export async function addPagerDuty(
  name: string,
  { url, ...output }: ChannelOptions,
): Promise<void> {
  const routingKey = secretIn('PAGERDUTY_ROUTING_KEY');
  const channel = await askApi(ChannelView, 'POST', '/channels', {
    kind: 'pagerduty',
    name,
    url,
    routingKey,
  });
  print(output, channel, `Added ${channel.id}. It pages for escalations, and resolves them.`);
}

export async function testChannel(id: string): Promise<void> {
  await callApi('POST', `/channels/${encodeURIComponent(id)}/test`);
  console.log('A test is on its way.');
}
