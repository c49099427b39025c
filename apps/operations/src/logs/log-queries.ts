import { Injectable } from '@nestjs/common';
import {
  getAppLogs,
  getDeploymentLogs,
  type InputOf,
  inspectApp,
  type LogFilter,
  Refusal,
} from '#contracts';
import type { Scope } from '#domain';
import { excerpt, type LogQuery } from '#secrets';
import { Apps, Jobs } from '#store';
import { type Answer, Query } from '../execution/handlers.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { Evidence } from './evidence.js';
import { KeptLogs } from './kept-logs.js';
import { Masks } from './masks.js';

const MAX_LINES = 1000;
const DIAGNOSIS_LINES = 20;
const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

@Injectable()
export class LogQueries {
  constructor(
    private readonly apps: Apps,
    private readonly jobs: Jobs,
    private readonly runtimes: Runtimes,
    private readonly evidence: Evidence,
    private readonly keptLogs: KeptLogs,
    private readonly masks: Masks,
  ) {}

  @Query(getAppLogs)
  async ofApp(input: InputOf<typeof getAppLogs>, scope: Scope): Answer<typeof getAppLogs> {
    const found = await this.apps.find(scope, input.app);
    if (found instanceof Refusal) return found;
    const { previous, instance, container } = input;
    return this.evidence.logs(found.app, { previous, instance, container }, logQuery(input));
  }

  /** What a failed job kept; of any other, what its instances have written. */
  @Query(getDeploymentLogs)
  async ofJob(
    input: InputOf<typeof getDeploymentLogs>,
    scope: Scope,
  ): Answer<typeof getDeploymentLogs> {
    const job = await this.jobs.find(scope, input.id);
    if (job instanceof Refusal) return job;
    const found = await this.apps.find(scope, job.appId);
    if (found instanceof Refusal) return found;

    const kept = await this.keptLogs.read(scope.organizationId, job.id);
    if (!kept) return this.evidence.logs(found.app, { applyId: job.id }, logQuery(input));
    // Masked again: a value may have been set, or have stopped being plain, since.
    const lines = kept.split('\n').map((text) => ({ at: null, text }));
    return excerpt({ lines, cutAtStart: false }, await this.masks.of(found.app), logQuery(input));
  }

  @Query(inspectApp)
  async inspect({ app: ref }: InputOf<typeof inspectApp>, scope: Scope): Answer<typeof inspectApp> {
    const found = await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    const { app } = found;
    const runtime = this.runtimes.of(app);
    const observed = await runtime.observe(app);
    const unwell = observed.health === 'down' || observed.health === 'degraded';
    const cause = observed.cause ?? (unwell ? await runtime.explain?.(app) : undefined);
    return {
      cause: cause ? await this.evidence.cause(app, cause) : null,
      logs: await this.evidence.lastLines(app, {}, DIAGNOSIS_LINES),
    };
  }
}

function logQuery({ lines, since, search }: LogFilter): LogQuery {
  return { lines: Math.min(lines, MAX_LINES), since: since ? moment(since) : undefined, search };
}

/** A time, or an age such as "15m". */
function moment(since: string): Date {
  const unit = UNIT_SECONDS[since.slice(-1)];
  return new Date(unit ? Date.now() - Number.parseInt(since, 10) * unit * 1000 : since);
}
