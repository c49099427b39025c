import type { Health } from '#contracts';
import { type App, applyIdOf, isCronJob, type Job, stepOf } from '#domain';
import { pause } from '#queue';
import type { Lease } from '#store';
import { PermanentError, type Rollout, runtimeError } from '../runtimes/runtime.js';
import { judgeAlerts } from './alert-watch.js';
import { CheckWatch } from './check-watch.js';
import type { JobTools } from './job-tools.js';
import type { LeasedJob } from './leased-job.js';
import { RolloutWatch, type Verdict } from './watch.js';

const LOOK_MS = 100;
const RETRY_MS = 1000;
const HEALTH_WAIT_SECONDS = 10;
export const CANCEL_CHECK_SECONDS = 1;

const clock = (): number => performance.now() / 1000;

/** Looks at an app again and again, before, during and after a job's rollout, until it can say how the app is. */
export class JobWatcher {
  constructor(
    private readonly tools: Pick<JobTools, 'runtimes' | 'timeline' | 'judge'>,
    private readonly record: LeasedJob,
    private readonly lease: Lease,
    private readonly signal: AbortSignal,
  ) {}

  /** An app that is only just starting is given a moment to show whether it is down. */
  async healthBefore(app: App, job: Job): Promise<Health> {
    const runtime = this.tools.runtimes.of(app);
    // A CronJob's health stays unknown until its first run, which may be days away.
    const matters = job.from === 'running' && app.state === 'running' && !isCronJob(app);
    const until = clock() + (matters ? HEALTH_WAIT_SECONDS : 0);
    let { health } = await runtime.observe(app);
    while (health === 'unknown' && clock() < until && !this.signal.aborted) {
      await pause(LOOK_MS, this.signal);
      ({ health } = await runtime.observe(app));
    }
    return health;
  }

  /** Applies the job, and follows it. No verdict means that the job has moved on without this worker. */
  async rollout(app: App, job: Job): Promise<Verdict | undefined> {
    const runtime = this.tools.runtimes.of(app);
    const applyId = applyIdOf(job);
    const settleSeconds = app.state === 'running' ? app.runtime.settleSeconds : 0;
    const watch = new RolloutWatch({ ...app.runtime, settleSeconds }, clock());
    let applied = false;
    let checkedAt = clock();

    const apply = (): Promise<void> =>
      runtime.apply(app, applyId, this.lease, () =>
        this.tools.timeline.catchUpBeforeWrite(app, this.signal),
      );
    const look = async (): Promise<Rollout> => {
      if (!applied) {
        await apply();
        if (stepOf(job) === 'applying') await this.record.report(job, { type: 'applied' });
        applied = true;
      }
      const rollout = await runtime.rollout(app, applyId);
      if (rollout.applyAgain) await apply();
      return rollout;
    };

    while (!this.signal.aborted) {
      const verdict = watch.see(await look().catch((error) => this.faulty(error)), clock());
      if (verdict) return verdict;
      await pause(LOOK_MS, this.signal);
      if (clock() - checkedAt < CANCEL_CHECK_SECONDS) continue;
      if (!(await this.record.isStillAt(job))) break;
      checkedAt = clock();
    }
    return undefined;
  }

  /** For `watchSeconds` after a rollout, the app's checks, its alerts and its instances may still fail the job. */
  async checks(app: App, job: Job, notes: string[]): Promise<Verdict | undefined> {
    const { watchSeconds } = app.runtime;
    if (watchSeconds === 0) return { settled: true, notes };
    const watch = new CheckWatch(job.baseline?.passing ?? [], clock() + watchSeconds);
    const runtime = this.tools.runtimes.of(app);

    for (let round = 0; await this.record.isStillAt(job); round++) {
      const { readings, pauseSeconds } = await this.tools.judge.read(app, this.signal);
      const firing = await this.tools.judge.alerts(app);
      if (readings.length === 0 && !firing) return { settled: true, notes };
      if (round === 0) await this.record.report(job, { type: 'watching' });
      const rollout = await runtime
        .rollout(app, applyIdOf(job))
        .catch((error) => this.faulty(error));
      if (rollout.phase === 'stuck') return { settled: false, cause: rollout.cause };

      const ofAlerts = firing ? judgeAlerts(firing, job) : { notes: [] };
      if ('cause' in ofAlerts) return { settled: false, ...ofAlerts };
      const verdict = this.signal.aborted ? undefined : watch.see(readings, clock());
      if (verdict)
        return 'cause' in verdict
          ? { settled: false, ...verdict }
          : { settled: true, notes: [...notes, ...verdict.notes, ...ofAlerts.notes] };
      await pause(pauseSeconds * 1000, this.signal);
    }
    return undefined;
  }

  /** A runtime that cannot be reached is asked again until the deadline, and is then the cause. */
  private async faulty(error: unknown): Promise<Rollout> {
    if (error instanceof PermanentError) return { phase: 'stuck', cause: error.rawCause };
    await pause(RETRY_MS, this.signal);
    return { phase: 'moving', progress: 0, cause: runtimeError(error) };
  }
}
