import type { AlertOutcome, WebhookAlert } from '#contracts';
import { alertKey, endedStarts, type Incident, type KnownAlert, needsIncident } from '#domain';
import { type HeardAlert, INCIDENTS } from '#store';
import type { Execution } from '../execution/execution.js';
import { openIncident } from '../incidents/opening.js';
import type { ReadAlert } from './alert-reader.js';

const MOST_CANDIDATES = 10;

/** One transaction's alerts, in the order in which they came. The same alert may come twice. */
export class AlertBatch {
  /** By `alertKey`, what is to be stored. */
  readonly heard = new Map<string, HeardAlert>();
  /** The apps whose incidents have opened or closed. */
  readonly appIds = new Set<string>();

  constructor(
    private readonly execution: Execution,
    private readonly known: Map<string, KnownAlert>,
    private readonly positions: Map<string, Incident['after']>,
    private readonly nextId: () => string,
  ) {}

  /** @param read given if the alert was new before the transaction began */
  async hear(alert: WebhookAlert, read: ReadAlert | undefined): Promise<AlertOutcome> {
    const known = this.known.get(alertKey(alert));
    let outcome: AlertOutcome = 'repeated';
    if (read && needsIncident(alert, known)) outcome = this.open(read);
    else if (known) this.remember(known);

    for (const ended of endedStarts(alert, this.known.values())) {
      this.remember({ ...ended, resolved: true });
      if (await this.close(ended)) outcome = 'resolved';
    }
    return outcome;
  }

  private open({ alert, apps }: ReadAlert): AlertOutcome {
    const { fingerprint, startsAt, name, severity, labels, source } = alert;
    const fresh = { fingerprint, startsAt, resolved: false, expired: false, incidentId: null };
    const [app, another] = apps;
    const after = app && !another && this.positions.get(app.id);
    if (!after) {
      const candidates = another ? apps.slice(0, MOST_CANDIDATES).map(({ path }) => path) : [];
      // Without its annotations: the mask cannot know the secrets of an app that it cannot name.
      const unmatched = { name, severity, labels, fingerprint, startsAt, source, candidates };
      this.remember({ ...fresh, unmatched });
      return 'unmatched';
    }

    const { at } = this.execution.asked;
    const { state } = openIncident(this.execution, {
      incidentId: this.nextId(),
      appId: app.id,
      source: 'alert',
      alert,
      detail: 'An alert about the app has fired.',
      // The sender's clock may be ahead.
      failingSince: Date.parse(startsAt) < Date.parse(at) ? startsAt : at,
      after,
    });
    this.appIds.add(app.id);
    this.remember({ ...fresh, incidentId: state.id });
    return 'opened';
  }

  /** False if it has no incident, or that is closed already. */
  private async close({ incidentId }: KnownAlert): Promise<boolean> {
    const stream = incidentId && (await this.execution.lock(INCIDENTS, incidentId));
    if (!stream || stream.state.status !== 'open') return false;
    this.execution.append(stream, [{ type: 'incident.resolved', resolution: 'recovered' }]);
    this.appIds.add(stream.state.appId);
    return true;
  }

  private remember(alert: KnownAlert & HeardAlert): void {
    this.known.set(alertKey(alert), alert);
    this.heard.set(alertKey(alert), alert);
  }
}
