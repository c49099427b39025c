import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Histogram } from 'prom-client';
import { Refusal } from '#contracts';
import { secondsBetween } from '#domain';
import { Loop, pause, Queues, RESYNC_MS, type TaskQueue } from '#queue';
import {
  Apps,
  Backlog,
  Database,
  EventStore,
  isConnectionError,
  JobLeases,
  Jobs,
  type JobTask,
  type Lease,
  LEASE_SECONDS,
  Observations,
} from '#store';
import { inSpan, Log, Metrics } from '#telemetry';
import { Executor } from '../execution/executor.js';
import { Evidence } from '../logs/evidence.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { TimelineRecorder } from '../timeline/timeline-recorder.js';
import { JobJudge } from './job-judge.js';
import { JobRun } from './job-run.js';
import type { JobTools } from './job-tools.js';

/** A job is nearly all waiting, and a slow one must hold up no other. */
const CONCURRENCY = 1000;
const SWEEP_MS = 1000;
const DURATION_BUCKETS = [1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800];

/** Gets every open job a worker: by the queue at once, and by the sweeper whatever was lost. */
@Injectable()
export class JobWorker implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly tools: JobTools;
  private readonly shutdown = new AbortController();
  private readonly sweeper = new Loop(
    { busyMs: SWEEP_MS, idleMs: RESYNC_MS },
    () => this.sweep(),
    (error) => this.failed(error),
  );
  private readonly durations: Histogram<'kind' | 'status'>;
  private queue?: TaskQueue<JobTask>;

  constructor(
    private readonly queues: Queues,
    private readonly leases: JobLeases,
    private readonly jobs: Jobs,
    private readonly events: EventStore,
    private readonly log: Log,
    private readonly backlog: Backlog,
    private readonly database: Database,
    metrics: Metrics,
    executor: Executor,
    apps: Apps,
    observations: Observations,
    runtimes: Runtimes,
    evidence: Evidence,
    timeline: TimelineRecorder,
    judge: JobJudge,
  ) {
    this.tools = { executor, apps, observations, runtimes, evidence, timeline, judge };
    this.durations = metrics.histogram(
      'belay_job_duration_seconds',
      'From accepted to ended',
      ['kind', 'status'],
      DURATION_BUCKETS,
    );
    metrics.gauge(
      'belay_oldest_open_job_age_seconds',
      'Age of the oldest job that has not ended',
      () => backlog.jobs(),
    );
  }

  onApplicationBootstrap(): void {
    this.queue = this.queues.open<JobTask>('jobs', {
      concurrency: CONCURRENCY,
      handle: (task) => this.work(task).catch((error) => this.failed(error, task)),
      onError: (error) => this.failed(error),
    });
    // The caller gets its answer first.
    this.tools.executor.jobsAccepted.subscribe((task) =>
      setImmediate(() => this.queue?.wake(task)),
    );
    this.database.wakeups.on('apps', () => this.sweeper.wake());
    this.sweeper.start();
  }

  async onModuleDestroy(): Promise<void> {
    this.shutdown.abort();
    await this.sweeper.stop();
    await this.queue?.close();
  }

  /** Nothing announces that a worker has died, so it keeps looking while any job is open. */
  private async sweep(): Promise<number | void> {
    if (!(await this.backlog.hasJobs())) return;
    for (const { idleSeconds, ...task } of await this.leases.orphans()) {
      this.queue?.wake(task, idleSeconds);
    }
    return SWEEP_MS;
  }

  private async work(task: JobTask): Promise<void> {
    const lease = await this.leases.acquire(task);
    if (!lease) return;
    this.log.info('Running a job', { ...lease });
    try {
      await this.run(lease);
    } catch (error) {
      if (!isConnectionError(error)) throw error;
      this.log.error('A job waits for the database', error, { jobId: task.jobId });
      return this.handOver(lease);
    }
    if (this.shutdown.signal.aborted) await this.handOver(lease);
    await this.noteEnd(lease);
  }

  private async run(lease: Lease): Promise<void> {
    const ended = new AbortController();
    const heartbeat = this.heartbeat(lease, ended);
    try {
      const span = { parent: await this.events.traceOfJob(lease.jobId), attributes: { ...lease } };
      await inSpan('job', span, () => new JobRun(this.tools, lease, ended.signal).toEnd());
    } finally {
      await heartbeat.stop();
    }
  }

  /** A shutdown or a lost connection is not the job's fault, so it must not bring the job nearer to being given up. */
  private async handOver(lease: Lease): Promise<void> {
    const { signal } = this.shutdown;
    for (;;) {
      try {
        return await this.leases.handOver(lease);
      } catch (error) {
        if (signal.aborted || !isConnectionError(error)) throw error;
        await pause(SWEEP_MS, signal);
      }
    }
  }

  private async noteEnd({ organizationId, jobId }: Lease): Promise<void> {
    const job = await this.jobs.find({ organizationId }, jobId);
    if (job instanceof Refusal || !job.endedAt) return;
    const { kind, status } = job;
    this.log.info('A job ended', { jobId, kind, status });
    this.durations.observe({ kind, status }, secondsBetween(job.createdAt, job.endedAt));
  }

  /** Keeps the lease, and ends the run when it is lost or the service shuts down. */
  private heartbeat(lease: Lease, run: AbortController): Loop {
    const renew = async (): Promise<void> => {
      if (this.shutdown.signal.aborted) run.abort();
      else if (!(await this.leases.renew(lease))) run.abort();
    };
    const loop = new Loop((LEASE_SECONDS * 1000) / 8, renew, (error) => this.failed(error, lease));
    loop.start();
    return loop;
  }

  /** The job is not lost: its lease runs out, and the sweeper finds it. */
  private failed(error: unknown, task?: JobTask): void {
    this.log.error('Work on jobs was interrupted', error, { jobId: task?.jobId });
  }
}
