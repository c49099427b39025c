import type { IncidentEvent, IncidentOpened } from '#contracts';
import type { Incident } from '#domain';
import { INCIDENTS, type Stream } from '#store';
import type { Execution } from '../execution/execution.js';

export type IncidentStream = Stream<Incident, IncidentEvent>;

type Opening = Omit<IncidentOpened, 'type' | 'organizationId' | 'check' | 'alert'> &
  Partial<Pick<IncidentOpened, 'check' | 'alert'>>;

/** @param opening its id must come from `OpenIncidents.lockOpening` */
export function openIncident(execution: Execution, opening: Opening): IncidentStream {
  const { organizationId } = execution;
  const stream = execution.open(INCIDENTS, opening.incidentId);
  execution.append(stream, [
    { type: 'incident.opened', organizationId, check: null, alert: null, ...opening },
  ]);
  return stream;
}
