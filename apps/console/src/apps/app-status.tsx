import type { ReactNode } from 'react';
import type { App } from '../api/types';
import { UNDER_WAY } from '../jobs/words';
import { Status, type StatusLook } from '../ui/status';

export const HEALTHS: Record<App['health'], StatusLook> = {
  healthy: { tone: 'good', label: 'Healthy' },
  degraded: { tone: 'warn', label: 'Degraded' },
  down: { tone: 'bad', label: 'Down' },
  unknown: { tone: 'idle', label: 'Unknown' },
};

export const STATES: Record<App['state'], StatusLook> = {
  not_deployed: { tone: 'idle', label: 'Not deployed' },
  running: { tone: 'good', label: 'Running' },
  stopped: { tone: 'idle', label: 'Stopped' },
  expired: { tone: 'warn', label: 'Expired' },
  unpaid: { tone: 'warn', label: 'Unpaid' },
  deleting: { tone: 'busy', label: 'Deleting' },
};

interface Props {
  app: App;
  /** Such an app is not called healthy, though its instances are ready. */
  hasFinding?: boolean;
}

/** In one word: what is being done to it, else how it runs, else why it does not. */
export function AppStatus({ app: { job, state, health, gone }, hasFinding }: Props): ReactNode {
  if (job && !job.endedAt) return <Status tone="busy" label={UNDER_WAY[job.kind]} />;
  if (gone) return <Status tone="idle" label="Gone" />;
  if (state === 'running' && health === 'healthy' && hasFinding)
    return <Status tone="warn" label="Ready, but in trouble" />;
  return <Status {...(state === 'running' ? HEALTHS[health] : STATES[state])} />;
}
