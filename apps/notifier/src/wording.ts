import { Injectable } from '@nestjs/common';
import { JOB_WORDS, links, type Message } from '#contracts';
import { actorName, agentName, connectionIdOf, ownWords, utcTime } from '#domain';
import { Organizations, type OutboxEntry } from '#store';
import { lapseWords } from './billing/wording.js';
import { lostWords, pausedWords } from './gitops/wording.js';
import { IncidentWording } from './incidents/wording.js';
import { Lookups } from './lookups.js';
import { gatheredPlanWords, planWords } from './plans/wording.js';

/** Puts a notification into words: names and Belay's own text. Anybody else's words are masked, and stand in quotes. */
@Injectable()
export class Wording {
  constructor(
    private readonly lookups: Lookups,
    private readonly incidents: IncidentWording,
    private readonly organizations: Organizations,
  ) {}

  async message({ organizationId, notification, at }: OutboxEntry): Promise<Message> {
    switch (notification.type) {
      case 'connection.frozen': {
        const { connection, changesPerHour } = notification;
        return {
          subject: `Agent ${agentName(connection)} is frozen`,
          paragraphs: [
            `At ${utcTime(at)} the agent ${agentName(connection)} tried to go past its limit of ${changesPerHour} changes in an hour. That change was not made, and Belay has frozen the connection.`,
            'It can do nothing until a person lifts the freeze or revokes it. Jobs that were already accepted run to their end.',
          ],
          lastActions: await this.lookups.lastActions(organizationId, connection.id),
          link: this.lookups.link('Review the agent', links.connection(connection.id)),
        };
      }
      case 'connection.rate-limited': {
        const { connection } = notification;
        return {
          subject: `Agent ${agentName(connection)} is being rate-limited`,
          paragraphs: [
            `At ${utcTime(at)} the agent ${agentName(connection)} called faster than its budget allows, and was told to wait. It is slowed, not stopped.`,
            'You will not be told again until it has stayed within its budget for an hour.',
          ],
          lastActions: await this.lookups.lastActions(organizationId, connection.id),
          link: this.lookups.link('Review the agent', links.connection(connection.id)),
        };
      }
      case 'job.failed': {
        const { appId, job } = notification;
        const path = await this.lookups.pathOf(organizationId, appId);
        const what = JOB_WORDS[job.kind].noun;
        const result = job.status === 'reverted' ? 'was reverted' : 'failed';
        return {
          subject: `${path}: the ${what} ${result}`,
          paragraphs: [
            `The ${what} of ${path} by ${actorName(job.actor)} ${result} at ${utcTime(at)}.`,
            job.summary,
          ],
          quotes: ownWords(job.actor, job.note),
          lastActions: await this.lookups.lastActions(organizationId, connectionIdOf(job.actor)),
          link: this.lookups.link('See the job and its logs', links.job(appId, job.id)),
        };
      }
      case 'plan.requested':
        return {
          ...planWords(notification, at),
          lastActions: [],
          link: this.lookups.link('Review the plan', links.plan(notification.plan.id)),
        };
      case 'plans.gathered':
        return {
          ...gatheredPlanWords(notification, (id) => this.lookups.link('', links.plan(id)).url),
          lastActions: [],
          link: this.lookups.link('Review the plans', links.plans()),
        };
      case 'member.invited': {
        const { name } = await this.organizations.get(organizationId);
        return {
          subject: `You are invited to ${name}`,
          paragraphs: [
            `${notification.invitedBy} invites you to join ${name} on Belay. The link works once, for seven days.`,
          ],
          lastActions: [],
          link: this.lookups.link('Accept the invitation', links.invitation()),
        };
      }
      case 'member.password-reset':
        return {
          subject: 'Reset your password',
          paragraphs: [
            `At ${utcTime(at)} somebody asked to reset your password. The link works once, for an hour.`,
            'If that was not you, do nothing: your password stays as it is.',
          ],
          lastActions: [],
          link: this.lookups.link('Choose a new password', links.passwordReset()),
        };
      case 'app.unpaid':
      case 'app.expired':
        return {
          ...lapseWords(
            notification,
            await this.lookups.pathOf(organizationId, notification.appId),
          ),
          lastActions: [],
          link:
            notification.type === 'app.unpaid'
              ? this.lookups.link('Top the wallet up', links.wallet())
              : this.lookups.link('See the app', links.app(notification.appId)),
        };
      case 'incident.opened':
        return this.incidents.opened(organizationId, notification);
      case 'incident.escalated':
        return this.incidents.escalated(organizationId, notification, at);
      case 'incident.resolved':
        return this.incidents.resolved(organizationId, notification, at);
      case 'incidents.gathered':
        return this.incidents.gathered(organizationId, notification);
      case 'override.lost':
        return {
          ...lostWords(
            notification,
            await this.lookups.pathOf(organizationId, notification.appId),
            at,
          ),
          lastActions: [],
          link: this.lookups.link('See the timeline', links.timeline(notification.appId)),
        };
      case 'sync.paused':
        return {
          ...pausedWords(
            notification,
            await this.lookups.pathOf(organizationId, notification.appId),
          ),
          lastActions: [],
          link: this.lookups.link('See the app', links.app(notification.appId)),
        };
      case 'channel.test':
        return {
          subject: 'A test from Belay',
          paragraphs: [`A person asked for this test at ${utcTime(at)}. There is nothing to do.`],
          lastActions: [],
          link: this.lookups.link('Channels', links.channels()),
        };
    }
  }
}
