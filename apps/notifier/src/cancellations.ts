import { Injectable } from '@nestjs/common';
import type { NotificationOf } from '#contracts';
import { hashToken, Vault } from '#secrets';
import {
  type ChannelRow,
  Channels,
  Database,
  Deliveries,
  type DeliveryRow,
  Invitations,
  type Member,
  Organizations,
  Users,
} from '#store';
import { Addresser } from './addresser.js';
import { addressesOf, recipientsOf } from './recipients.js';

interface Audience {
  channels: ChannelRow[];
  members: Member[];
}

/** Ends the deliveries that are no longer to be sent, such as those of a deleted channel. */
@Injectable()
export class Cancellations {
  constructor(
    private readonly database: Database,
    private readonly deliveries: Deliveries,
    private readonly channels: Channels,
    private readonly organizations: Organizations,
    private readonly invitations: Invitations,
    private readonly users: Users,
    private readonly addresser: Addresser,
    private readonly vault: Vault,
  ) {}

  /** Resolves to how many of these it has cancelled. */
  async review(pending: DeliveryRow[]): Promise<number> {
    const audiences = new Map<string, Audience>();
    let cancelled = 0;
    for (const delivery of pending) {
      const { id, organizationId, notification } = delivery;
      const audience = audiences.get(organizationId) ?? (await this.audienceOf(organizationId));
      audiences.set(organizationId, audience);
      const why =
        'sealedToken' in notification
          ? await this.whyLinkIsDead(notification, audience)
          : whyUnwanted(delivery, audience);
      if (!why) continue;
      // In this order, so that an owner whose own mail this was is not taken to have had one.
      await this.database.transaction(async () => {
        await this.deliveries.cancel(id, why);
        await this.addresser.fallBack(delivery);
      });
      cancelled++;
    }
    return cancelled;
  }

  private async audienceOf(organizationId: string): Promise<Audience> {
    return {
      channels: await this.channels.all(organizationId),
      members: await this.organizations.members(organizationId),
    };
  }

  private async whyLinkIsDead(
    { type, email, sealedToken }: NotificationOf<'member.invited' | 'member.password-reset'>,
    { members }: Audience,
  ): Promise<string | undefined> {
    const tokenHash = hashToken(this.vault.open(sealedToken, [type, email]));
    if (type === 'member.password-reset')
      return (await this.users.resetOwner(tokenHash)) ? undefined : 'Its link no longer works.';
    // Its link may have been passed on by hand, and used. The mail then still tells the address's owner.
    if (members.some((member) => member.email === email)) return undefined;
    return (await this.invitations.find({ tokenHash }))
      ? undefined
      : 'The invitation was withdrawn or replaced, or has expired.';
  }
}

function whyUnwanted(
  { kind, channelId, recipient, notification }: DeliveryRow,
  { channels, members }: Audience,
): string | undefined {
  const channel = channels.find(({ id }) => id === channelId);
  if (channel && (kind !== 'email' || addressesOf(channel, members).includes(recipient)))
    return undefined;
  // An address gets one mail however many channels name it, so another may still ask for this one.
  const isStillDue = recipientsOf(notification, channels, members).some(
    (each) => each.kind === 'email' && each.recipient === recipient,
  );
  if (isStillDue) return undefined;
  if (channel) return 'The address is no longer in the channel.';
  if (channelId) return 'The channel was deleted.';
  return members.some(({ email }) => email === recipient) ? undefined : 'The member was removed.';
}
