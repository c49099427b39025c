import { Injectable } from '@nestjs/common';
import type { Message, Notification } from '#contracts';
import { decideRelease, endsPage, gathered, notificationTopic } from '#domain';
import {
  Channels,
  Database,
  Deliveries,
  type DeliveryRow,
  newId,
  Organizations,
  Outbox,
  type OutboxEntry,
} from '#store';
import { type Recipient, recipientsOf } from './recipients.js';
import { Wording } from './wording.js';

const BATCH = 50;

type Entries = [OutboxEntry, ...OutboxEntry[]];

/** Turns the outbox into deliveries. */
@Injectable()
export class Addresser {
  private readonly worded = new WeakMap<OutboxEntry, Message>();

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly channels: Channels,
    private readonly organizations: Organizations,
    private readonly deliveries: Deliveries,
    private readonly wording: Wording,
  ) {}

  drain(): Promise<void> {
    return this.database.transaction(async () => {
      if (!(await this.outbox.lock())) return;
      for (const entry of await this.outbox.takeUngrouped(BATCH)) {
        const { notification } = entry;
        // That the incident has opened may still wait in a storm, and must be said first.
        const earlier =
          'incident' in notification ? await this.outbox.takeAbout(notification.incident.id) : [];
        for (const each of [...earlier, entry]) await this.address([each]);
      }
      for (const waiting of await this.outbox.groups()) {
        const release = decideRelease(waiting.group, waiting.tempo, waiting, Date.now());
        if (!release) continue;
        const entries = await this.outbox.takeGroup(waiting, release.tempo);
        for (const some of release.gathered ? [entries] : entries.map((entry) => [entry]))
          await this.address(some);
      }
    });
  }

  /** For a delivery that does not get through. An escalation then goes to the owners who have had no mail of it. */
  async fallBack(delivery: DeliveryRow): Promise<void> {
    const { organizationId, notification, trace, createdAt: at } = delivery;
    if (notification.type !== 'incident.escalated') return;
    await this.database.transaction(async () => {
      const members = await this.organizations.lockMembers(organizationId);
      const mailed = await this.deliveries.mailedOf(delivery);
      for (const owner of recipientsOf(notification, [], members)) {
        if (!mailed.includes(owner.recipient))
          await this.deliver([{ organizationId, notification, trace, at }], owner);
      }
    });
  }

  /** Each recipient gets one message about all of these that it subscribes to. They are of one organization. */
  private async address(entries: OutboxEntry[]): Promise<void> {
    const organizationId = entries[0]?.organizationId;
    if (organizationId === undefined) return;
    const channels = await this.channels.all(organizationId);
    const members = await this.organizations.members(organizationId);

    const messages = new Map<string, { recipient: Recipient; about: Entries }>();
    for (const [index, entry] of entries.entries()) {
      for (const recipient of recipientsOf(entry.notification, channels, members)) {
        const to = recipient.kind === 'email' ? recipient.recipient : recipient.channelId;
        const key = `${to} ${staysApart(entry.notification, recipient) ? index : ''}`;
        const known = messages.get(key);
        if (known) known.about.push(entry);
        else messages.set(key, { recipient, about: [entry] });
      }
    }
    for (const { recipient, about } of messages.values()) await this.deliver(about, recipient);
    if (channels.some(({ kind }) => kind === 'pagerduty'))
      await this.resolvePages(organizationId, entries);
  }

  private async resolvePages(organizationId: string, entries: OutboxEntry[]): Promise<void> {
    const endings = new Map(
      entries.flatMap((entry) =>
        entry.notification.type === 'incident.resolved' &&
        endsPage(entry.notification.incident.resolution)
          ? [[entry.notification.incident.id, entry]]
          : [],
      ),
    );
    if (endings.size === 0) return;
    const pages = await this.deliveries.pagesAbout(organizationId, [...endings.keys()]);
    for (const { id, incidentId, ...to } of pages) {
      const ending = endings.get(incidentId);
      if (ending) await this.deliver([ending], { kind: 'pagerduty', ...to }, id);
    }
  }

  private async deliver(
    about: Entries,
    recipient: Recipient,
    resolves: string | null = null,
  ): Promise<void> {
    const notifications = about.map(({ notification }) => notification);
    const entry =
      about.length === 1 ? about[0] : { ...about[0], notification: gathered(notifications) };
    const message = this.worded.get(entry) ?? (await this.wording.message(entry));
    this.worded.set(entry, message);
    const { at, ...facts } = entry;
    await this.deliveries.add({
      id: newId('msg'),
      ...facts,
      ...recipient,
      message,
      topics: [...new Set(notifications.flatMap((each) => notificationTopic(each) ?? []))],
      resolves,
      status: 'pending',
      attempts: 0,
      lastError: null,
      dueAt: at,
      createdAt: at,
      deliveredAt: null,
    });
  }
}

/** A webhook is read by a program, which has always had each plan and each check's incident by itself. */
const staysApart = (notification: Notification, { kind }: Recipient): boolean =>
  kind === 'webhook' && !('incident' in notification && notification.incident.check === null);
