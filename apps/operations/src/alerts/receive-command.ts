import { Injectable } from '@nestjs/common';
import { type AlertOutcome, type InputOf, receiveAlerts } from '#contracts';
import {
  alertKey,
  type Asked,
  countOutcomes,
  describeChanges,
  needsIncident,
  type Principal,
  type Scope,
} from '#domain';
import { Alerts, OpenIncidents, Timelines } from '#store';
import { type Prepared, PreparedCommand } from '../execution/handlers.js';
import { AlertReader } from './alert-reader.js';
import { AlertBatch } from './alert-batch.js';

@Injectable()
export class ReceiveCommand {
  constructor(
    private readonly alerts: Alerts,
    private readonly reader: AlertReader,
    private readonly incidents: OpenIncidents,
    private readonly timelines: Timelines,
  ) {}

  /** Most of what a sender says it has said before, and only the rest is matched and masked. */
  @PreparedCommand(receiveAlerts)
  async receive(
    { alerts }: InputOf<typeof receiveAlerts>,
    { organizationId }: Scope,
    _asked: Asked,
    sender: Principal,
  ): Prepared<typeof receiveAlerts> {
    if (sender.type !== 'alert-source') throw new Error('Only an alert source can send alerts');
    const { id } = sender.source;
    const earlier = await this.alerts.known(id, alerts);
    const news = alerts.filter((alert) => needsIncident(alert, earlier.get(alertKey(alert))));
    const read = await this.reader.read(sender, news);

    return async (execution) => {
      const nextId = await this.incidents.lockOpening(organizationId);
      const appIds = [...read.values()].flatMap(({ apps }) => apps.map((app) => app.id));
      const [known, positions] = await Promise.all([
        this.alerts.known(id, alerts),
        this.incidents.positionsOf(appIds),
      ]);
      const batch = new AlertBatch(execution, known, positions, nextId);
      const outcomes: AlertOutcome[] = [];
      for (const alert of alerts) outcomes.push(await batch.hear(alert, read.get(alertKey(alert))));

      // Only the first alert under a spec, and the last to resolve, bear on whether that is good.
      const turned = await this.incidents.withNoOtherAlert(
        [...batch.appIds],
        [...execution.streams.keys()],
      );
      for (const appId of turned) this.timelines.reconsider(appId);
      execution.write(() => this.alerts.save({ id, organizationId }, [...batch.heard.values()]));
      execution.target = id;
      execution.addDetail(describeChanges({}, countOutcomes(outcomes)));
      return { outcomes };
    };
  }
}
