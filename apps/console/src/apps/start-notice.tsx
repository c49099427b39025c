import type { ReactNode } from 'react';
import type { Action } from '../api/types';
import { Callout } from '../ui/callout';
import { useAppById } from './find-app';

/** For an action's dialog: what it means for an app that is stopped. */
export function StartNotice({ appId, action }: { appId: string; action: Action }): ReactNode {
  const app = useAppById(appId);
  if (app?.state !== 'stopped' || action === 'stop') return null;
  if (app.held)
    return (
      <Callout tone="warn">
        The app is on hold. This starts it and lifts the hold, so agents can act on it again.
      </Callout>
    );
  return action !== 'start' && <Callout tone="busy">The app is stopped. This starts it.</Callout>;
}
