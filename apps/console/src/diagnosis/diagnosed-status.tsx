import type { ReactNode } from 'react';
import { SLOW_MS } from '../api/query-client';
import type { App } from '../api/types';
import { AppStatus } from '../apps/app-status';
import { Status } from '../ui/status';
import { useDiagnosis } from './use-diagnosis';

/** An app with a finding is not called healthy, though its instances are ready. */
export function DiagnosedStatus({ app }: { app: App }): ReactNode {
  const { data } = useDiagnosis(app, SLOW_MS);
  const isBusy = app.job && !app.job.endedAt;
  return app.health === 'healthy' && data?.findings.length && !isBusy ? (
    <Status tone="warn" label="Ready, but in trouble" />
  ) : (
    <AppStatus app={app} />
  );
}
