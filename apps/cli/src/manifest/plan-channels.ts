import { ChannelView, HttpUrl, RoutingKey } from '#contracts';
import { listAll } from '../api.js';
import {
  type Change,
  counterparts,
  differences,
  inOrder,
  type Need,
  type PlanOptions,
  send,
} from './change.js';
import type { Manifest, Place } from './manifest.js';
import type { ManifestChannel } from './schema.js';
import { valueOf } from './variables.js';

export async function planChannels(
  { channels }: Manifest,
  options: PlanOptions,
): Promise<Change[]> {
  const stored = counterparts(
    channels,
    channels.length > 0 ? await listAll(ChannelView, '/channels') : [],
  );
  return channels.flatMap((wanted, index) =>
    planChannel(wanted, ['channels', index], stored[index], options),
  );
}

function planChannel(
  wanted: ManifestChannel,
  place: Place,
  stored: ChannelView | undefined,
  { updateSecrets }: PlanOptions,
): Change[] {
  const { kind, name, events } = wanted;
  const to = kind === 'email' ? wanted.to : undefined;
  const { needs, ...secrets } = secretsOf(wanted);
  // Of an address Belay shows the host, so that much can be compared if its variable is set.
  const host = secrets.url && URL.canParse(secrets.url) ? new URL(secrets.url).host : stored?.host;
  const shown = (each: { events: string[]; to?: string[]; host?: string | null }): object => ({
    events: inOrder(each.events),
    to: each.to?.length ? inOrder(each.to) : undefined,
    host: each.host,
  });
  const differing = differences(stored && shown(stored), shown({ events, to, host }));
  const sendsSecrets =
    needs.length > 0 && (!stored || host !== stored.host || updateSecrets === true);
  if (differing.length === 0 && !sendsSecrets) return [];

  const body = { events, to, ...(sendsSecrets && secrets) };
  const create = async (): Promise<void> => {
    const { secret } = await send('POST', '/channels', { kind, name, ...body });
    if (typeof secret === 'string')
      console.error(`belay: ${name}: Its signing secret, shown this once, is ${secret}`);
  };
  return [
    {
      what: `${stored ? 'change' : 'create'} channel ${name}`,
      place,
      newName: stored ? undefined : name,
      differences: differing,
      needs: sendsSecrets ? needs : [],
      make: stored ? () => send('PATCH', `/channels/${stored.id}`, body) : create,
    },
  ];
}

function secretsOf(channel: ManifestChannel): { url?: string; routingKey?: string; needs: Need[] } {
  if (channel.kind === 'email') return { needs: [] };
  if (channel.kind !== 'pagerduty')
    return {
      url: valueOf(channel.url),
      needs: [{ secret: channel.url, form: HttpUrl, field: ['url'] }],
    };
  const { url, routingKey } = channel;
  return {
    url,
    routingKey: valueOf(routingKey),
    needs: [{ secret: routingKey, form: RoutingKey, field: ['routingKey'] }],
  };
}
