import type { ReactNode } from 'react';
import { SLOW_MS } from '../api/query-client';
import type { App } from '../api/types';
import { AppStatus } from '../apps/app-status';
import { useDiagnosis } from './use-diagnosis';

export function DiagnosedStatus({ app }: { app: App }): ReactNode {
  const { data } = useDiagnosis(app, SLOW_MS);
  return <AppStatus app={app} hasFinding={Boolean(data?.findings.length)} />;
}
