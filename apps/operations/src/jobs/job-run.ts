import {
  type JobProgress,
  MaskedText,
  observeWorkload,
  Refusal,
  reportJobProgress,
} from '#contracts';
import {
  type App,
  applyIdOf,
  hasBegun,
  isCronJob,
  type Job,
  needsBuild,
  openJob,
  stepOf,
} from '#domain';
import { pause } from '#queue';
import type { Apps, Lease, Observations } from '#store';
import { describeError } from '#telemetry';
import type { Executor } from '../execution/executor.js';
import type { Evidence } from '../logs/evidence.js';
import { PermanentError, type RawCause, type Rollout } from '../runtimes/runtime.js';
import type { Runtimes } from '../runtimes/runtimes.js';
import type { TimelineRecorder } from '../timeline/timeline-recorder.js';
import { judgeAlerts } from './alert-watch.js';
import { CheckWatch } from './check-watch.js';
import type { JobJudge } from './job-judge.js';
import { RolloutWatch, type Verdict } from './watch.js';

const LOOK_MS = 100;
const RETRY_MS = 1000;
const CANCEL_CHECK_SECONDS = 1;
const HEALTH_WAIT_SECONDS = 10;
const MAX_ATTEMPTS = 10;

export interface JobTools {
  apps: Apps;
  observations: Observations;
  executor: Executor;
  runtimes: Runtimes;
  evidence: Evidence;
  timeline: TimelineRecorder;
  judge: JobJudge;
}

const clock = (): number => performance.now() / 1000;

/**
 * One worker's go at one job. It keeps nothing that the app's stream does not, so another worker
 * can carry on from any point. It only reports: the rules decide whether to end or to revert.
 */
export class JobRun {
  constructor(
    private readonly tools: JobTools,
    private readonly lease: Lease,
    /** Aborted when the lease is lost, and at a shutdown. */
    private readonly signal: AbortSignal,
  ) {}

  async toEnd(): Promise<void> {
    for (let open = await this.current(); open; open = await this.current()) {
      const { app, job } = open;
      if (this.lease.attempts > MAX_ATTEMPTS) await this.abandon(job);
      else if (needsBuild(job)) await this.build(app, job);
      else if (hasBegun(job)) await this.rollOut(app, job);
      else await this.begin(app, job);
    }
  }

  private async current(): Promise<{ app: App; job: Job } | undefined> {
    if (this.signal.aborted) return undefined;
    const { organizationId, appId, jobId } = this.lease;
    const found = await this.tools.apps.find({ organizationId }, appId);
    if (found instanceof Refusal) return undefined;
    const job = openJob(found.app);
    return job?.id === jobId ? { app: found.app, job } : undefined;
  }

  /** False once the job has ended or begun to revert. */
  private async isStillAt(job: Job): Promise<boolean> {
    const open = await this.current();
    return open !== undefined && applyIdOf(open.job) === applyIdOf(job);
  }

  private abandon(job: Job): Promise<void> {
    const detail = MaskedText.parse(`The job was interrupted ${MAX_ATTEMPTS} times.`);
    return this.report(job, { type: 'abandoned', cause: { kind: 'runtime-error', detail } });
  }

  private async build(app: App, job: Job): Promise<void> {
    const runtime = this.tools.runtimes.of(app);
    if (!runtime.build || !job.release) throw new Error(`${job.id} has nothing to build`);
    await this.report(job, { type: 'building' });

    const over = new AbortController();
    const building = runtime.build(app, job.release, this.lease, over.signal);
    void building.then(() => over.abort());
    try {
      while (!over.signal.aborted && (await this.isStillAt(job))) {
        await pause(CANCEL_CHECK_SECONDS * 1000, over.signal);
      }
    } finally {
      over.abort();
    }

    const built = await building;
    if (!(await this.isStillAt(job))) return;
    if ('cause' in built) return this.giveUp(app, job, built.cause);
    return this.report(job, { type: 'built', release: built.release });
  }

  /** An app that is only just starting is given a moment to show whether it is down. */
  private async begin(app: App, job: Job): Promise<void> {
    const runtime = this.tools.runtimes.of(app);
    // A CronJob's health stays unknown until its first run, which may be days away.
    const matters = job.from === 'running' && app.state === 'running' && !isCronJob(app);
    const until = clock() + (matters ? HEALTH_WAIT_SECONDS : 0);
    let { health } = await runtime.observe(app);
    while (health === 'unknown' && clock() < until && !this.signal.aborted) {
      await pause(LOOK_MS, this.signal);
      ({ health } = await runtime.observe(app));
    }
    const baseline = await this.tools.judge.baseline(app, job, this.signal);
    await this.report(job, { type: 'began', wasDown: health === 'down', baseline });
  }

  private async rollOut(app: App, job: Job): Promise<void> {
    const rolledOut = await this.watch(app, job);
    const goesOn = rolledOut?.settled && app.state === 'running' && !job.endsAs;
    const verdict = goesOn ? await this.watchChecks(app, job, rolledOut.notes) : rolledOut;
    if (!verdict) return;
    const runtime = this.tools.runtimes.of(app);
    // So that whoever sees the job end also sees the health that it ended on, and what it changed.
    const { health, domains, cause: seen } = await runtime.observe(app);
    await this.tools.observations.record([{ appId: app.id, health, domains }]);
    await this.tools.timeline.catchUp(app);
    const cause = goesOn && verdict.settled ? job.baseline?.finding : undefined;
    const finding = cause && (await this.tools.judge.answered(app, cause, this.signal));
    if (job.repair?.variables && seen?.kind !== 'runtime-error') await this.readBack(app, job);

    if (verdict.settled) {
      await runtime.finish(app, this.lease);
      return this.report(job, { type: 'settled', notes: verdict.notes, finding });
    }
    return this.giveUp(app, job, verdict.cause);
  }

  /** For `watchSeconds` after a rollout, the app's checks, its alerts and its instances may still fail the job. */
  private async watchChecks(app: App, job: Job, notes: string[]): Promise<Verdict | undefined> {
    const { watchSeconds } = app.runtime;
    if (watchSeconds === 0) return { settled: true, notes };
    const watch = new CheckWatch(job.baseline?.passing ?? [], clock() + watchSeconds);
    const runtime = this.tools.runtimes.of(app);

    for (let round = 0; await this.isStillAt(job); round++) {
      const { readings, pauseSeconds } = await this.tools.judge.read(app, this.signal);
      const firing = await this.tools.judge.alerts(app);
      if (readings.length === 0 && !firing) return { settled: true, notes };
      if (round === 0) await this.report(job, { type: 'watching' });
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

  /** Brings the record up to what a repair has written, or that would pass for somebody else's change. */
  private async readBack(app: App, job: Job): Promise<void> {
    if (this.signal.aborted) return;
    await this.tools.executor.asSystem(app.organizationId, observeWorkload, {
      app: app.id,
      byJob: job.id,
    });
  }

  private async giveUp(app: App, job: Job, raw: RawCause): Promise<void> {
    const { cause, logs } = await this.tools.evidence.ofFailure(app, applyIdOf(job), raw);
    return this.report(job, { type: 'stuck', cause }, logs);
  }

  /** No verdict means that the job has moved on without this worker. */
  private async watch(app: App, job: Job): Promise<Verdict | undefined> {
    const runtime = this.tools.runtimes.of(app);
    const applyId = applyIdOf(job);
    const settleSeconds = app.state === 'running' ? app.runtime.settleSeconds : 0;
    const watch = new RolloutWatch({ ...app.runtime, settleSeconds }, clock());
    let applied = false;
    let checkedAt = clock();

    const look = async (): Promise<Rollout> => {
      if (!applied) {
        await runtime.apply(app, applyId, this.lease, () => this.tools.timeline.catchUp(app));
        if (stepOf(job) === 'applying') await this.report(job, { type: 'applied' });
        applied = true;
      }
      const rollout = await runtime.rollout(app, applyId);
      if (rollout.applyAgain) await runtime.apply(app, applyId, this.lease);
      return rollout;
    };

    while (!this.signal.aborted) {
      const verdict = watch.see(await look().catch((error) => this.faulty(error)), clock());
      if (verdict) return verdict;
      await pause(LOOK_MS, this.signal);
      if (clock() - checkedAt < CANCEL_CHECK_SECONDS) continue;
      if (!(await this.isStillAt(job))) break;
      checkedAt = clock();
    }
    return undefined;
  }

  /** A runtime that cannot be reached is asked again until the deadline, and is then the cause. */
  private async faulty(error: unknown): Promise<Rollout> {
    const cause = { kind: 'runtime-error', detail: describeError(error) } as const;
    if (error instanceof PermanentError) return { phase: 'stuck', cause };
    await pause(RETRY_MS, this.signal);
    return { phase: 'moving', progress: 0, cause };
  }

  private async report(job: Job, progress: JobProgress, logs?: MaskedText): Promise<void> {
    if (this.signal.aborted) return;
    const { organizationId, appId: app, fence } = this.lease;
    const input = { app, revision: applyIdOf(job), fence, progress, logs };
    const result = await this.tools.executor.asSystem(organizationId, reportJobProgress, input);
    if (result instanceof Refusal) throw new Error(result.message);
  }
}
