import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { findApp } from '../apps/find-app';
import { AppDiagnosis } from '../diagnosis/diagnosis';
import { Callout } from '../ui/callout';

/** So that a person who follows a page's link can repair the app without leaving the incident. */
export function LiveDiagnosis({ appId }: { appId: string }): ReactNode {
  const { data: app } = useQuery({ queryKey: ['app', appId], queryFn: () => findApp(appId) });
  const nothing = <Callout tone="idle">Belay finds nothing wrong with the app now.</Callout>;
  return app && <AppDiagnosis app={app} otherwise={nothing} />;
}
