import type { AlertOutcome, WebhookAlert } from '#contracts';

/** What Belay remembers of an alert. */
export interface KnownAlert {
  fingerprint: string;
  startsAt: string;
  /** Its sender has said so. */
  resolved: boolean;
  /** Null while it matches no app, or several. */
  incidentId: string | null;
  /** Its incident was closed because nothing was heard of it. */
  expired: boolean;
}

type Identity = Pick<KnownAlert, 'fingerprint' | 'startsAt'>;

export const alertKey = ({ fingerprint, startsAt }: Identity): string =>
  `${fingerprint} ${Date.parse(startsAt)}`;

/**
 * An alert opens one incident, in whatever order its messages come. Only one that expired under a
 * silence, and is heard firing again, opens another.
 */
export function needsIncident(
  { status }: Pick<WebhookAlert, 'status'>,
  known: KnownAlert | undefined,
): boolean {
  if (!known) return true;
  return !known.resolved && (known.incidentId === null || (known.expired && status === 'firing'));
}

/**
 * Which of the starts under this alert's fingerprint are over, though they count as firing. A resolution
 * ends every earlier start too: an alert that stops and starts again between two messages is never said to have stopped.
 */
export function endedStarts(heard: WebhookAlert, known: Iterable<KnownAlert>): KnownAlert[] {
  const starts = [...known].filter(({ fingerprint }) => fingerprint === heard.fingerprint);
  const resolutions = [
    ...starts.filter(({ resolved }) => resolved),
    ...(heard.status === 'resolved' ? [heard] : []),
  ];
  const latest = Math.max(...resolutions.map(({ startsAt }) => Date.parse(startsAt)));
  return starts.filter(({ resolved, startsAt }) => !resolved && Date.parse(startsAt) <= latest);
}

/** Alerts of these severities open incidents, but say nothing against a change. */
export const HARMLESS_SEVERITIES = ['info', 'none'];

export function countOutcomes(outcomes: AlertOutcome[]): Record<AlertOutcome, number> {
  const counts = { opened: 0, resolved: 0, repeated: 0, unmatched: 0 };
  for (const outcome of outcomes) counts[outcome] += 1;
  return counts;
}
