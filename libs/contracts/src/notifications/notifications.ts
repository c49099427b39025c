import { z } from 'zod';
import type { Actor } from '../access/actor.js';
import type { AlertView } from '../alerts/views.js';
import type { Billing } from '../billing/views.js';
import type { Quote } from '../incidents/timeline.js';
import type {
  CheckSettings,
  HandedFinding,
  IncidentSource,
  IncidentView,
} from '../incidents/views.js';
import type { JobKind } from '../jobs/views.js';
import type { Source } from '../kubernetes/events.js';
import type { PlanStep } from '../plans/events.js';
import type { HelmRevision, LostOverride } from '../timeline/changes.js';

export const NotificationType = z.enum([
  'connection.frozen',
  'connection.rate-limited',
  'job.failed',
  'plan.requested',
  'incident.opened',
  'incident.escalated',
  'incident.resolved',
  'app.unpaid',
  'app.expired',
  'override.lost',
  'sync.paused',
]);
export type NotificationType = z.infer<typeof NotificationType>;

interface AboutConnection {
  connection: { id: string; agent: string; name: string; createdBy: string };
}

/** Goes to one address alone. Its token is sealed, and joins the link only as the mail is sent. */
interface WithToken {
  email: string;
  sealedToken: string;
}

export interface NotifiedPlan {
  id: string;
  environment: string;
  steps: PlanStep[];
  actor: Actor;
  note?: string;
}

export interface NotifiedIncident extends Pick<
  IncidentView,
  'id' | 'detail' | 'failingSince' | 'resolution'
> {
  /** Absent from what release 0.1.0 stored, which is always of a check. */
  source?: IncidentSource;
  check: (Pick<CheckSettings, 'name' | 'kind'> & { id: string }) | null;
  alert?: Pick<AlertView, 'name' | 'severity' | 'summary'>;
  /** People were paged about it. */
  paged?: true;
}

/** What the outbox holds: the facts, which the notifier puts into words. */
export type Notification =
  | ({ type: 'connection.frozen'; changesPerHour: number } & AboutConnection)
  | ({ type: 'connection.rate-limited' } & AboutConnection)
  | {
      type: 'job.failed';
      appId: string;
      job: {
        id: string;
        kind: JobKind;
        status: 'failed' | 'reverted';
        summary: string;
        actor: Actor;
        note?: string;
      };
    }
  | { type: 'plan.requested'; plan: NotifiedPlan; reminder?: true }
  | { type: 'plans.gathered'; count: number; plans: NotifiedPlan[] }
  | { type: 'app.unpaid' | 'app.expired'; appId: string; billing: Billing }
  | { type: 'incident.opened'; appId: string; incident: NotifiedIncident }
  | { type: 'incident.resolved'; appId: string; incident: NotifiedIncident }
  | {
      type: 'incident.escalated';
      appId: string;
      incident: NotifiedIncident;
      actor: Actor;
      summary: string;
      /** Without their evidence, which quotes logs. Null if the app could not be diagnosed. */
      findings: Omit<HandedFinding, 'evidence'>[] | null;
      /** The connection's next escalations in this hour page nobody. */
      isLastPage: boolean;
    }
  | {
      type: 'incidents.gathered';
      /** The one with the most comes first. */
      apps: { appId: string; opened: number; resolved: number }[];
      /** Of the alerts that opened them, the same. */
      alerts: { name: string; count: number }[];
    }
  | {
      type: 'override.lost';
      appId: string;
      overrides: LostOverride[];
      /** The field manager that has overwritten them. */
      via: string | null;
      release?: HelmRevision;
    }
  | {
      type: 'sync.paused';
      appId: string;
      occasion: 'paused' | 'reminder' | 'new-revision' | 'cannot-resume' | 'app-deleted';
      source: Source;
      object: string;
      since: string;
      holdsUp: string[];
    }
  | { type: 'channel.test'; channelId: string }
  | ({ type: 'member.invited'; invitedBy: string } & WithToken)
  | ({ type: 'member.password-reset' } & WithToken);

export type NotificationOf<Type extends Notification['type']> = Extract<
  Notification,
  { type: Type }
>;

/** A notification in words, the same for every kind of channel. */
export interface Message {
  subject: string;
  paragraphs: string[];
  quotes?: Quote[];
  /** What the agent last did. */
  lastActions: string[];
  link: { label: string; url: string };
}

export const LAST_ACTIONS_HEADING = 'What the agent last did:';

/** Every line is marked, so that none can pass for Belay's own. */
export const quoteText = ({ label, text }: Quote): string =>
  `${label}:\n${text.replace(/^/gm, '> ')}`;

/** All but the subject and the link, as plain text. */
export function messageBlocks({ paragraphs, quotes = [], lastActions }: Message): string[] {
  const list = [LAST_ACTIONS_HEADING, ...lastActions.map((action) => `- ${action}`)].join('\n');
  return [...paragraphs, ...quotes.map(quoteText), ...(lastActions.length > 0 ? [list] : [])];
}

export const messageText = (message: Message): string =>
  [...messageBlocks(message), `${message.link.label}: ${message.link.url}`].join('\n\n');
