import { MaskedText } from '#contracts';
import { type App, applyIdOf, hasBegun, type Job, needsBuild } from '#domain';
import { pause } from '#queue';
import type { Lease } from '#store';
import type { RawCause } from '../runtimes/runtime.js';
import type { JobTools } from './job-tools.js';
import { CANCEL_CHECK_SECONDS, JobWatcher } from './job-watcher.js';
import { LeasedJob } from './leased-job.js';

const MAX_ATTEMPTS = 10;

/**
 * One worker's go at one job. It keeps nothing that the app's stream does not, so another worker
 * can carry on from any point. It only reports: the rules decide whether to end or to revert.
 */
export class JobRun {
  private readonly record: LeasedJob;
  private readonly watcher: JobWatcher;

  constructor(
    private readonly tools: JobTools,
    private readonly lease: Lease,
    /** Aborted when the lease is lost, and at a shutdown. */
    private readonly signal: AbortSignal,
  ) {
    this.record = new LeasedJob(tools, lease, signal);
    this.watcher = new JobWatcher(tools, this.record, lease, signal);
  }

  async toEnd(): Promise<void> {
    for (let open = await this.record.current(); open; open = await this.record.current()) {
      const { app, job } = open;
      if (this.lease.attempts > MAX_ATTEMPTS) await this.abandon(job);
      else if (needsBuild(job)) await this.build(app, job);
      else if (hasBegun(job)) await this.rollOut(app, job);
      else await this.begin(app, job);
    }
  }

  private abandon(job: Job): Promise<void> {
    const detail = MaskedText.parse(`The job was interrupted ${MAX_ATTEMPTS} times.`);
    return this.record.report(job, { type: 'abandoned', cause: { kind: 'runtime-error', detail } });
  }

  private async build(app: App, job: Job): Promise<void> {
    const runtime = this.tools.runtimes.of(app);
    if (!runtime.build || !job.release) throw new Error(`${job.id} has nothing to build`);
    await this.record.report(job, { type: 'building' });

    const over = new AbortController();
    const building = runtime.build(app, job.release, this.lease, over.signal);
    void building.then(() => over.abort());
    try {
      while (!over.signal.aborted && (await this.record.isStillAt(job))) {
        await pause(CANCEL_CHECK_SECONDS * 1000, over.signal);
      }
    } finally {
      over.abort();
    }

    const built = await building;
    if (!(await this.record.isStillAt(job))) return;
    if ('cause' in built) return this.giveUp(app, job, built.cause);
    return this.record.report(job, { type: 'built', release: built.release });
  }

  private async begin(app: App, job: Job): Promise<void> {
    const health = await this.watcher.healthBefore(app, job);
    const baseline = await this.tools.judge.baseline(app, job, this.signal);
    await this.record.report(job, { type: 'began', wasDown: health === 'down', baseline });
  }

  private async rollOut(app: App, job: Job): Promise<void> {
    const rolledOut = await this.watcher.rollout(app, job);
    const goesOn = rolledOut?.settled && app.state === 'running' && !job.endsAs;
    const verdict = goesOn ? await this.watcher.checks(app, job, rolledOut.notes) : rolledOut;
    if (!verdict) return;
    const runtime = this.tools.runtimes.of(app);
    // So that whoever sees the job end also sees the health that it ended on, and what it changed.
    const { health, domains, cause: seen } = await runtime.observe(app);
    await this.tools.observations.record([{ appId: app.id, health, domains }]);
    await this.tools.timeline.catchUp(app);
    const cause = goesOn && verdict.settled ? job.baseline?.finding : undefined;
    const finding = cause && (await this.tools.judge.answered(app, cause, this.signal));
    if (job.repair?.variables && seen?.kind !== 'runtime-error')
      await this.record.readBack(app, job);

    if (verdict.settled) {
      await runtime.finish(app, this.lease);
      return this.record.report(job, { type: 'settled', notes: verdict.notes, finding });
    }
    return this.giveUp(app, job, verdict.cause);
  }

  private async giveUp(app: App, job: Job, raw: RawCause): Promise<void> {
    const { cause, logs } = await this.tools.evidence.ofFailure(app, applyIdOf(job), raw);
    return this.record.report(job, { type: 'stuck', cause }, logs);
  }
}
