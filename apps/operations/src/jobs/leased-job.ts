import {
  type JobProgress,
  type MaskedText,
  observeWorkload,
  Refusal,
  reportJobProgress,
} from '#contracts';
import { type App, applyIdOf, type Job, openJob } from '#domain';
import type { Lease } from '#store';
import type { JobTools } from './job-tools.js';

/** A job's record, as the worker that holds its lease reads it and adds to it. */
export class LeasedJob {
  constructor(
    private readonly tools: Pick<JobTools, 'apps' | 'executor'>,
    private readonly lease: Lease,
    private readonly signal: AbortSignal,
  ) {}

  async current(): Promise<{ app: App; job: Job } | undefined> {
    if (this.signal.aborted) return undefined;
    const { organizationId, appId, jobId } = this.lease;
    const found = await this.tools.apps.find({ organizationId }, appId);
    if (found instanceof Refusal) return undefined;
    const job = openJob(found.app);
    return job?.id === jobId ? { app: found.app, job } : undefined;
  }

  /** False once the job has ended or begun to revert. */
  async isStillAt(job: Job): Promise<boolean> {
    const open = await this.current();
    return open !== undefined && applyIdOf(open.job) === applyIdOf(job);
  }

  async report(job: Job, progress: JobProgress, logs?: MaskedText): Promise<void> {
    if (this.signal.aborted) return;
    const { organizationId, appId: app, fence } = this.lease;
    const input = { app, revision: applyIdOf(job), fence, progress, logs };
    const result = await this.tools.executor.asSystem(organizationId, reportJobProgress, input);
    if (result instanceof Refusal) throw new Error(result.message);
  }

  /** Brings the record up to what a repair has written, or that would pass for somebody else's change. */
  async readBack(app: App, job: Job): Promise<void> {
    if (this.signal.aborted) return;
    await this.tools.executor.asSystem(app.organizationId, observeWorkload, {
      app: app.id,
      byJob: job.id,
    });
  }
}
