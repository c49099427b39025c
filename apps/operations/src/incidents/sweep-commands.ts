import { Injectable } from '@nestjs/common';
import { endIncident, type InputOf, openHealthIncident } from '#contracts';
import { DownApps, EndedIncidents, INCIDENTS, isDue, OpenIncidents, Timelines } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { openIncident } from './opening.js';

type ById = InputOf<typeof endIncident>;

/** What opens and closes incidents of Belay's own accord. Each asks again under its lock whether it is due. */
@Injectable()
export class SweepCommands {
  constructor(
    private readonly down: DownApps,
    private readonly ended: EndedIncidents,
    private readonly incidents: OpenIncidents,
    private readonly timelines: Timelines,
  ) {}

  @Command(openHealthIncident)
  async open({ id: appId }: ById, execution: Execution): Answer<typeof openHealthIncident> {
    const nextId = await this.incidents.lockOpening(execution.organizationId);
    const down = (await this.down.due(appId)).find(isDue);
    const after = (await this.incidents.positionsOf([appId])).get(appId);
    if (!down || !after) return {};
    openIncident(execution, {
      incidentId: nextId(),
      appId,
      source: 'health',
      detail: 'The app is down, though it should run.',
      failingSince: down.since.toISOString(),
      after,
    });
    return {};
  }

  @Command(endIncident)
  async end({ id }: ById, execution: Execution): Answer<typeof endIncident> {
    const stream = await execution.lock(INCIDENTS, id);
    const ended = (await this.ended.due(id)).find(isDue);
    if (!stream || !ended) return {};
    execution.append(stream, [{ type: 'incident.resolved', resolution: ended.resolution }]);
    this.timelines.reconsider(stream.state.appId);
    return {};
  }
}
