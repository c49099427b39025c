import type { DeployEvent } from '#contracts';
import type { App } from '../apps/app.js';
import { withChanges } from '../env/changes.js';

export function evolveDeploy(app: App, event: DeployEvent): App {
  if (event.type === 'build.configured') {
    const { credentials = app.build.credentials } = event;
    const all = withChanges(app.build.arguments, event.arguments ?? {});
    return { ...app, build: { arguments: all, credentials } };
  }
  return { ...app, release: event.release };
}
