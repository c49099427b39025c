import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { escalate, type HandedFinding, type InputOf, Refusal } from '#contracts';
import { type App, decideEscalation, incidentClosed, outOfScope, type Scope } from '#domain';
import { Apps, INCIDENTS, OpenIncidents } from '#store';
import { describeError, Log } from '#telemetry';
import { DiagnosisQueries } from '../diagnosis/diagnosis-queries.js';
import type { Execution } from '../execution/execution.js';
import { type Prepared, PreparedCommand } from '../execution/handlers.js';
import { Masks } from '../logs/masks.js';
import { type IncidentStream, openIncident } from './opening.js';

/** A cluster that does not answer is one reason to escalate, so the page does not wait for it. */
const DIAGNOSIS_MS = 5000;

@Injectable()
export class EscalateCommand {
  constructor(
    private readonly apps: Apps,
    private readonly incidents: OpenIncidents,
    private readonly diagnoses: DiagnosisQueries,
    private readonly masks: Masks,
    private readonly log: Log,
  ) {}

  /** It locks no app, and so counts as no change. */
  @PreparedCommand(escalate)
  async escalate(input: InputOf<typeof escalate>, scope: Scope): Prepared<typeof escalate> {
    const found = await this.apps.find(scope, input.app);
    if (found instanceof Refusal) return found;
    const { app } = found;
    // First, since a diagnosis teaches the mask what the cluster gives the app.
    const findings = await Promise.race([
      this.diagnose(app),
      sleep(DIAGNOSIS_MS, null, { ref: false }),
    ]);
    const summary = await this.masks.note(app, input.summary);

    return async (execution) => {
      const { principal, asked } = execution;
      const nextId = await this.incidents.lockOpening(app.organizationId);
      const named =
        input.incident === undefined ? undefined : await this.named(execution, app, input.incident);
      if (named instanceof Refusal) return named;

      const open = await this.incidents.current(app.id);
      const pages =
        principal.type === 'agent' ? await this.incidents.pagesBy(principal.connection.id) : 0;
      const handover = decideEscalation({ named: named?.state, open, pages, at: asked.at });
      const chosen = handover.incidentId && (await execution.lock(INCIDENTS, handover.incidentId));
      if (chosen && chosen.state.status !== 'open')
        return new Refusal('busy', 'Its incident was closed just now.', { retryAfterSeconds: 1 });

      const stream = chosen || (await this.open(execution, app, nextId()));
      if (stream instanceof Refusal) return stream;
      execution.append(stream, [
        { type: 'incident.escalated', summary, findings, pages: handover.pages },
      ]);
      return { id: stream.state.id, joined: handover.joined, paged: handover.pages !== false };
    };
  }

  /** As people would see it: they also learn of what is outside the agent's grant. */
  private async diagnose({ id, organizationId }: App): Promise<HandedFinding[] | null> {
    try {
      const inspection = await this.diagnoses.inspect({ app: id }, { organizationId });
      if (inspection instanceof Refusal) return null;
      return inspection.findings.map(({ cause, evidence, app }) => ({ cause, evidence, app }));
    } catch (error) {
      this.log.warn('An escalation goes without its diagnosis', {
        appId: id,
        error: describeError(error),
      });
      return null;
    }
  }

  private async named(
    execution: Execution,
    app: App,
    id: string,
  ): Promise<IncidentStream | Refusal> {
    const stream = await execution.lock(INCIDENTS, id);
    if (stream?.state.appId !== app.id) {
      execution.target = app.id;
      return new Refusal('invalid-arguments', 'incident: The app has no such incident.', {
        advice: 'Call again without `incident`.',
      });
    }
    return stream.state.status === 'open'
      ? stream
      : incidentClosed('If the app still needs a person, call again without `incident`.');
  }

  private async open(
    execution: Execution,
    { id: appId }: App,
    incidentId: string,
  ): Promise<IncidentStream | Refusal> {
    const after = (await this.incidents.positionsOf([appId])).get(appId);
    if (!after) return outOfScope(execution.scope, 'app');
    return openIncident(execution, {
      incidentId,
      appId,
      source: 'agent',
      detail: 'An agent has handed the app over to a person.',
      failingSince: execution.asked.at,
      after,
    });
  }
}
