import { Injectable } from '@nestjs/common';
import { type InputOf, recordReading } from '#contracts';
import { judgeReading } from '#domain';
import { CheckRuns, Checks, INCIDENTS, OpenIncidents, Timelines } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { openIncident } from './opening.js';

@Injectable()
export class ReadingCommand {
  constructor(
    private readonly checks: Checks,
    private readonly runs: CheckRuns,
    private readonly incidents: OpenIncidents,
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
    const openId = await this.incidents.idOfCheck(id);
    const locked = openId === undefined ? undefined : await execution.lock(INCIDENTS, openId);
    // A person has closed it meanwhile. The next reading finds that out before it takes any lock.
    if (locked?.state.status === 'resolved') return {};

    const { at } = execution.asked;
    const watch = { ...check, hasOpenIncident: locked !== undefined };
    const { tally, opens, resolves } = judgeReading(watch, app, reading, at);
    execution.write(() => this.runs.end(id, tally));
    if (opens ?? resolves) this.timelines.reconsider(app.id);
    if (locked && resolves) {
      execution.append(locked, [{ type: 'incident.resolved', resolution: resolves }]);
    }
    if (opens) {
      const nextId = await this.incidents.lockOpening(organizationId);
      openIncident(execution, {
        incidentId: nextId(),
        appId: app.id,
        source: 'check',
        check: { id, ...check.settings },
        detail: tally.detail,
        failingSince: tally.failingSince ?? at,
        after: { appVersion, envVersion: app.env.version },
      });
    }
    return {};
  }
}
