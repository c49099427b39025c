import type { Actor, AlertView, IncidentSource, Quote, Resolution } from '#contracts';
import { actorName } from '../access/principal.js';

const RECOVERIES: Record<IncidentSource, string> = {
  check: 'the check passes again',
  alert: 'the alert has resolved',
  health: 'the app is healthy again',
  agent: 'the app has recovered',
};

const ENDINGS: Record<Exclude<Resolution, 'recovered'>, string> = {
  'app-stopped': 'the app has been stopped',
  'check-deleted': 'the check, or its app, has been deleted',
  'app-deleted': 'the app has been deleted',
  expired: 'the alert has not been heard of for a day, or its source is deleted',
  closed: 'a person has closed it',
};

/** Why an incident was closed. */
export const endingWords = (source: IncidentSource, resolution: Resolution): string =>
  resolution === 'recovered' ? RECOVERIES[source] : ENDINGS[resolution];

/** Nothing if there is no text. */
export const ownWords = (actor: Actor, text: string | null | undefined, about = ''): Quote[] =>
  text
    ? [
        {
          label: `${actor.type === 'agent' ? "The agent's" : `${actorName(actor)}'s`} own words${about && `, on ${about}`}`,
          text,
        },
      ]
    : [];

export function alertQuote(
  alert: Pick<AlertView, 'name' | 'severity' | 'summary'> & Partial<Pick<AlertView, 'description'>>,
): Quote {
  const { name, severity, summary, description } = alert;
  const lines = [severity ? `${name} (${severity})` : name, summary, description];
  return { label: "The alert's own words", text: lines.filter(Boolean).join('\n') };
}
