import type { MaskedText } from '../masked-text.js';
import type { HandedFinding, IncidentView, Resolution } from './views.js';

export interface IncidentOpened extends Pick<
  IncidentView,
  'appId' | 'source' | 'check' | 'alert' | 'detail' | 'failingSince'
> {
  type: 'incident.opened';
  incidentId: string;
  organizationId: string;
  /** How far the app's stream and its env vars had got, which tells the changes before from those after. */
  after: { appVersion: number; envVersion: number };
}

export interface IncidentEscalated {
  type: 'incident.escalated';
  summary: MaskedText;
  /** Null if the app could not be diagnosed. */
  findings: HandedFinding[] | null;
  /** Whether people are told. `last` is the last page that the connection has for now. */
  pages: boolean | 'last';
}

export interface IncidentAcknowledged {
  type: 'incident.acknowledged';
}

export interface IncidentAnswered {
  type: 'incident.answered';
  text: MaskedText;
}

export interface IncidentResolved {
  type: 'incident.resolved';
  resolution: Resolution;
}

export type IncidentEvent =
  IncidentOpened | IncidentEscalated | IncidentAcknowledged | IncidentAnswered | IncidentResolved;
