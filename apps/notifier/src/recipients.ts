import type { ChannelKind, Notification, NotificationType } from '#contracts';
import type { ChannelRow, Member } from '#store';

export interface Recipient {
  kind: ChannelKind;
  channelId: string | null;
  /** An e-mail address, or the host of a webhook. */
  recipient: string;
}

const OWNERS_BY_DEFAULT: Notification['type'][] = [
  'override.lost',
  'sync.paused',
  'incident.escalated',
];

/** A gathered message is for those who subscribe to what it stands for. */
const GATHERS: Partial<Record<Notification['type'], NotificationType[]>> = {
  'incidents.gathered': ['incident.opened', 'incident.resolved'],
  'plans.gathered': ['plan.requested'],
};

const ownersOf = (members: Member[]): Member[] => members.filter(({ role }) => role === 'owner');

/** Mail that goes through no channel. */
const directMail = ({ email }: { email: string }): Recipient => ({
  kind: 'email',
  channelId: null,
  recipient: email,
});

export const addressesOf = ({ to }: ChannelRow, members: Member[]): string[] =>
  to.length > 0 ? to : ownersOf(members).map(({ email }) => email);

/** Everyone who gets a notification. An address that several channels name gets it once. */
export function recipientsOf(
  notification: Notification,
  channels: ChannelRow[],
  members: Member[],
): Recipient[] {
  if ('email' in notification) return [directMail(notification)];
  const owners = ownersOf(members);
  const subscribed = channels.filter(({ id, events }) =>
    notification.type === 'channel.test'
      ? id === notification.channelId
      : events.some(
          (type) => type === notification.type || GATHERS[notification.type]?.includes(type),
        ),
  );
  const all = subscribed.flatMap((channel): Recipient[] => {
    const { id: channelId, kind, host } = channel;
    // A page is resolved for those who got it, whatever they subscribe to.
    if (kind === 'pagerduty' && notification.type === 'incident.resolved') return [];
    if (kind !== 'email') return [{ kind, channelId, recipient: host ?? '' }];
    return addressesOf(channel, members).map((recipient) => ({ kind, channelId, recipient }));
  });

  // No subscription can silence a freeze: it does not end until one of these people acts.
  if (notification.type === 'connection.frozen') {
    const maker = members.filter(({ id }) => id === notification.connection.createdBy);
    all.push(...[...owners, ...maker].map(directMail));
  }
  // Channels that are older than these events do not name them, and somebody must hear.
  if (subscribed.length === 0 && OWNERS_BY_DEFAULT.includes(notification.type)) {
    all.push(...owners.map(directMail));
  }
  return all.filter(
    (one, index) =>
      one.kind !== 'email' ||
      index ===
        all.findIndex((other) => other.kind === 'email' && other.recipient === one.recipient),
  );
}
