import { type ChannelChanges, type ChannelKind, Refusal } from '#contracts';

const invalid = (message: string): Refusal => new Refusal('invalid-arguments', message);

/** Judges a change that gives a `url`, a `routingKey` or both. */
export function channelSecretsRefusal(
  kind: ChannelKind,
  { url, routingKey }: Pick<ChannelChanges, 'url' | 'routingKey'>,
): Refusal | undefined {
  if (kind === 'email' && url) return invalid('url: an e-mail channel has none.');
  if (kind !== 'pagerduty')
    return routingKey ? invalid('routingKey: only a PagerDuty channel has one.') : undefined;
  return routingKey
    ? undefined
    : invalid(
        'routingKey: Must be given again with a new url: a stored secret never goes to a new address.',
      );
}
