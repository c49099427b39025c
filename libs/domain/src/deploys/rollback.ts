import { type App, openJob } from '../apps/app.js';
import { writes } from '../jobs/kinds/index.js';

/** What a rollback goes back from. While a deploy is open that is no version that has succeeded. */
export function rolledBackFrom(app: App): string | undefined {
  const open = openJob(app);
  return open && writes(open, 'release') ? undefined : (app.release?.artifact ?? undefined);
}
