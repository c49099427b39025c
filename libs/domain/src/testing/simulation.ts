import { type App, hasBegun, openJob, stepOf } from '../apps/app.js';
import { applyIdOf } from '../jobs/progress.js';
import { CRASH, Given } from './given.js';

/** All that decides whether the app works. */
export interface Setup {
  version?: string;
  command: string;
  values: Record<string, string>;
}

export const setupOf = ({ release, runtime, env }: App): Setup => ({
  version: release?.version,
  command: runtime.kind === 'process' ? runtime.command.join() : '',
  values: Object.fromEntries(
    Object.entries(env.variables).map(([name, { valueId }]) => [name, valueId]),
  ),
});

/** A version, a command or a value that is called "bad" makes the app crash. */
export const works = (setup: Setup | undefined) =>
  setup !== undefined && !JSON.stringify(setup).includes('bad');

/** The rules, with a worker and a runtime that keep their own account of what really runs. */
export class Simulation {
  readonly given = Given.runningVersion('v1');
  /** Undefined while nothing runs. */
  running: Setup | undefined = setupOf(this.given.app);
  private applied?: string;

  /** Takes the open job one step on, as a worker does. */
  work() {
    const { given } = this;
    const job = openJob(given.app);
    if (!job) return;
    if (job.unbuilt && !job.endsAs) {
      if (stepOf(job) === 'queued') given.report({ type: 'building' });
      else if (job.release?.version === 'unbuildable')
        given.report({ type: 'stuck', cause: CRASH });
      else given.builds();
    } else if (!hasBegun(job)) given.begins(!works(this.running));
    else if (this.applied !== applyIdOf(job)) {
      this.applied = applyIdOf(job);
      this.running = given.app.state === 'running' ? setupOf(given.app) : undefined;
      given.report({ type: 'applied' });
    } else if (this.running && !works(this.running)) given.report({ type: 'stuck', cause: CRASH });
    else given.report({ type: 'settled' });
  }

  finish() {
    while (openJob(this.given.app)) this.work();
    return this.given.app;
  }
}
