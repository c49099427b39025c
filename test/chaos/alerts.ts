import { firing, resolved, webhookOf } from '../support/alerts.js';
import type { Json } from '../support/json.js';
import { makeReceiver } from '../support/receiver.js';
import { eventually } from '../support/wait.js';
import type { Dice } from './dice.js';
import { PATIENCE_SECONDS, type Stage } from './stage.js';

/** Sends alerts as Alertmanager does, until each is answered, and hears what Belay tells people of them. */
export class Alerts {
  /** Each as Belay last answered it with 200, by fingerprint. */
  private readonly taken = new Map<string, Json>();
  private readonly receiver = makeReceiver();
  private key = '';

  constructor(private readonly stage: Stage) {}

  async setUp() {
    const { stage, receiver } = this;
    await receiver.open();
    const events = ['incident.opened', 'incident.resolved'];
    const channel = { kind: 'webhook', name: 'On call', url: receiver.url, events };
    // An answer that holds a key is not given twice, so these two are not sent under an idempotency key.
    const post = (path: string, body: object) =>
      eventually(() => stage.belay.owner.post(path, body), PATIENCE_SECONDS);
    await post('/channels', channel);
    this.key = (await post('/alert-sources', { name: 'Alertmanager' })).key;
  }

  keepSending(dice: Dice) {
    const { stage } = this;
    const next = async () => {
      if (!stage.isCurrent) return;
      const open = [...this.taken.values()].filter(({ status }) => status === 'firing');
      // A critical one takes a workload's good spec away, and with that most chances of a restore.
      const [apps, severity] =
        dice.oneIn(2) && stage.workloads.length > 0
          ? [stage.workloads.filter((each) => !each.isPassing), 'info']
          : [stage.processApps, 'critical'];
      const fresh = apps.length > 0 ? [firing({ belay_app: dice.pick(apps).id, severity })] : [];
      await this.send(...fresh, ...open.map((each) => (dice.oneIn(3) ? resolved(each) : each)));
    };
    return stage.repeat(() => dice.between(500, 4000), next);
  }

  async send(...alerts: Json[]) {
    const sender = this.stage.belay.anonymous.withKey(this.key);
    await eventually(() => sender.post('/alerts', webhookOf(alerts)), PATIENCE_SECONDS);
    for (const alert of alerts) this.taken.set(alert.fingerprint, alert);
  }

  async gather() {
    // Delivery is at least once, under an id that stays the same.
    const messages = new Map<unknown, Json>(
      this.receiver.requests.map(({ headers, body }) => [headers['webhook-id'], JSON.parse(body)]),
    );
    return {
      taken: [...this.taken.values()],
      incidents: await this.stage.list('/incidents'),
      messages: [...messages.values()],
    };
  }
}
