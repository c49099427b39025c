import { Injectable } from '@nestjs/common';
import {
  acknowledgeIncident,
  answerIncident,
  closeIncident,
  type InputOf,
  notFound,
  Refusal,
} from '#contracts';
import { incidentClosed, type Scope } from '#domain';
import { INCIDENTS, Incidents, Timelines } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command, type Prepared, PreparedCommand } from '../execution/handlers.js';
import { Masks } from '../logs/masks.js';
import type { IncidentStream } from './opening.js';

type ById = InputOf<typeof closeIncident>;

/** What people do to an incident. Asking for what already holds is no error: two may answer one page. */
@Injectable()
export class IncidentCommands {
  constructor(
    private readonly incidents: Incidents,
    private readonly timelines: Timelines,
    private readonly masks: Masks,
  ) {}

  @Command(acknowledgeIncident)
  async acknowledge({ id }: ById, execution: Execution): Answer<typeof acknowledgeIncident> {
    const stream = await lockOpen(execution, id);
    if (stream instanceof Refusal) return stream;
    if (!stream.state.acknowledged) execution.append(stream, [{ type: 'incident.acknowledged' }]);
    return {};
  }

  /** Agents read it, so a secret that a person pastes into it is masked. */
  @PreparedCommand(answerIncident)
  async answer(
    input: InputOf<typeof answerIncident>,
    scope: Scope,
  ): Prepared<typeof answerIncident> {
    const found = await this.incidents.find(scope, input.id);
    if (found instanceof Refusal) return found;
    const text = await this.masks.note({ ...scope, id: found.appId }, input.text);
    return async (execution) => {
      const stream = await lockOpen(execution, input.id);
      if (stream instanceof Refusal) return stream;
      execution.append(stream, [{ type: 'incident.answered', text }]);
      return {};
    };
  }

  @Command(closeIncident)
  async close({ id }: ById, execution: Execution): Answer<typeof closeIncident> {
    const stream = await execution.lock(INCIDENTS, id);
    if (!stream) return notFound('incident');
    if (stream.state.status === 'open') {
      execution.append(stream, [{ type: 'incident.resolved', resolution: 'closed' }]);
      this.timelines.reconsider(stream.state.appId);
    }
    return {};
  }
}

async function lockOpen(execution: Execution, id: string): Promise<IncidentStream | Refusal> {
  const stream = await execution.lock(INCIDENTS, id);
  if (!stream) return notFound('incident');
  return stream.state.status === 'open' ? stream : incidentClosed();
}
