import {
  JOB_WORDS,
  type JobView,
  type Message,
  type Notification,
  type Resolution,
} from '#contracts';
import { time, who } from '../names.js';

type AboutIncident = Extract<Notification, { type: 'incident.opened' | 'incident.resolved' }>;

const ENDINGS: Record<Resolution, { subject: string; why: string }> = {
  recovered: { subject: 'has recovered', why: 'the check passes again' },
  'app-stopped': { subject: 'is paused', why: 'the app has been stopped' },
  'check-deleted': { subject: 'is deleted', why: 'the check, or its app, has been deleted' },
};

/** @param before the app's last jobs before the incident opened */
export function incidentWords(
  { incident }: AboutIncident,
  { path, at, before }: { path: string; at: Date; before: JobView[] },
): Pick<Message, 'subject' | 'paragraphs'> {
  const { check, detail, resolution } = incident;
  const since = time(new Date(incident.failingSince));
  if (resolution) {
    const { subject, why } = ENDINGS[resolution];
    return {
      subject: `${path}: incident closed, "${check.name}" ${subject}`,
      paragraphs: [
        `The incident of ${path} that began at ${since} was closed at ${time(at)}: ${why}.`,
      ],
    };
  }
  const changes = before.map(
    ({ kind, actor, createdAt, status }) =>
      `${JOB_WORDS[kind].noun} by ${who(actor)} at ${time(new Date(createdAt))} (${status})`,
  );
  return {
    subject: `${path}: incident opened, "${check.name}" is failing`,
    paragraphs: [
      `The check "${check.name}" of ${path} has been failing since ${since}. ${detail}`,
      ...(changes.length > 0 ? [`The last changes before it: ${changes.join('; ')}.`] : []),
    ],
  };
}
