import type { Incident } from '../api/types';
import type { StatusLook } from '../ui/status';

export const SOURCES: Record<Incident['source'], string> = {
  check: 'Check',
  alert: 'Alert',
  health: 'Health',
  agent: 'Agent',
};

export const INCIDENT_STATUSES: Record<Incident['status'], StatusLook> = {
  open: { tone: 'bad', label: 'Open incident' },
  resolved: { tone: 'idle', label: 'Resolved' },
};

const RECOVERIES: Record<Incident['source'], string> = {
  check: 'the check passed again',
  alert: 'the alert resolved',
  health: 'the app was healthy again',
  agent: 'the app recovered',
};

const ENDINGS: Record<Exclude<Incident['resolution'], 'recovered' | null>, string> = {
  'app-stopped': 'the app was stopped',
  'check-deleted': 'the check, or its app, was deleted',
  'app-deleted': 'the app was deleted',
  expired: 'the alert was not sent again for a day, or its source was deleted',
  closed: 'a person closed it',
};

export const whyClosed = ({ source, resolution }: Incident): string | null =>
  resolution && (resolution === 'recovered' ? RECOVERIES[source] : ENDINGS[resolution]);
