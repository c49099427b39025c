import { Injectable } from '@nestjs/common';
import { type InputOf, recordReading } from '#contracts';
import { judgeReading } from '#domain';
import { CheckRuns, Checks, INCIDENTS, Incidents, newId, Timelines } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';

@Injectable()
export class ReadingCommand {
  constructor(
    private readonly checks: Checks,
    private readonly runs: CheckRuns,
    private readonly incidents: Incidents,
    private readonly timelines: Timelines,
  ) {}

  @Command(recordReading)
  async record(
    { id, reading }: InputOf<typeof recordReading>,
    execution: Execution,
  ): Answer<typeof recordReading> {
    const { organizationId } = execution;
    const check = await this.checks.lock(organizationId, id);
    const watched = check && (await this.runs.appOf(check));
    if (!check || !watched) return {};
    const { app, version: appVersion } = watched;
    const openId = await this.incidents.openIdOf(id);
    const incident = openId === undefined ? undefined : await execution.lock(INCIDENTS, openId);

    const { at } = execution.asked;
    const watch = { ...check, hasOpenIncident: incident !== undefined };
    const { tally, opens, resolves } = judgeReading(watch, app, reading, at);
    execution.write(() => this.runs.end(id, tally));
    if (opens ?? resolves) this.timelines.reconsider(app.id);
    if (incident && resolves) {
      execution.append(incident, [{ type: 'incident.resolved', resolution: resolves }]);
    }
    if (opens) {
      const incidentId = newId('inc');
      execution.append(execution.open(INCIDENTS, incidentId), [
        {
          type: 'incident.opened',
          incidentId,
          organizationId,
          appId: app.id,
          check: { id, ...check.settings },
          detail: tally.detail,
          failingSince: tally.failingSince ?? at,
          after: { appVersion, envVersion: app.env.version },
        },
      ]);
    }
    return {};
  }
}
