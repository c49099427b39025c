import { Injectable } from '@nestjs/common';
import {
  ALL_INSTANCES,
  getAppLogs,
  getDeploymentLogs,
  type InputOf,
  type LogFilter,
  type LogsAnswer,
  Refusal,
  timeOf,
} from '#contracts';
import { type App, isCronJob, type Scope } from '#domain';
import { excerpt, type LogQuery } from '#secrets';
import { Apps, Jobs } from '#store';
import { type Answer, Query } from '../execution/handlers.js';
import type { LogSource } from '../runtimes/runtime.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { Evidence } from './evidence.js';
import { KeptLogs } from './kept-logs.js';
import { merged } from './merge.js';

const MAX_LINES = 1000;
const MOST_MERGED = 20;
const MOST_LISTED = 50;

@Injectable()
export class LogQueries {
  constructor(
    private readonly apps: Apps,
    private readonly jobs: Jobs,
    private readonly runtimes: Runtimes,
    private readonly evidence: Evidence,
    private readonly keptLogs: KeptLogs,
  ) {}

  @Query(getAppLogs)
  async ofApp(input: InputOf<typeof getAppLogs>, scope: Scope): Answer<typeof getAppLogs> {
    const found = await this.apps.find(scope, input.app);
    if (found instanceof Refusal) return found;
    const { app } = found;
    const all = await this.runtimes.of(app).inspector.instances(app);
    if (all instanceof Refusal) return all;
    const instances = all.slice(0, MOST_LISTED).map(({ name }) => name);

    const { previous, instance, container, search } = input;
    // The pods of a CronJob's runs have ended, and are all that it has.
    const searched = isCronJob(app) ? all : all.filter(({ ended }) => !ended);
    const searchesAll = instance === undefined && Boolean(search) && searched.length > 1;
    if (instance !== ALL_INSTANCES && !searchesAll) {
      const answer = await this.ofOne(app, { previous, instance, container }, input, scope);
      return answer instanceof Refusal ? answer : { ...answer, instances };
    }

    const query = logQuery(input);
    const chosen = searchesAll ? searched : all;
    const sources = chosen
      .slice(0, MOST_MERGED)
      .map(({ name }) => ({ previous, container, instance: name }));
    const excerpts = await this.evidence.logs(app, sources, query, scope);
    if (excerpts instanceof Refusal) return excerpts;
    const answer = merged(excerpts, query.lines);
    return { ...answer, cut: answer.cut || sources.length < chosen.length, instances };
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
    if (!kept) return this.ofOne(found.app, { applyId: job.id }, input, scope);
    // Masked again: a value may have been set, or have stopped being plain, since.
    const lines = kept.split('\n').map((text) => ({ at: null, text }));
    return excerpt(
      { lines, cutAtStart: false },
      await this.evidence.storedMask(found.app, scope),
      logQuery(input),
    );
  }

  private async ofOne(
    app: App,
    source: LogSource,
    filter: LogFilter,
    scope: Scope,
  ): Promise<LogsAnswer | Refusal> {
    const excerpts = await this.evidence.logs(app, [source], logQuery(filter), scope);
    return excerpts instanceof Refusal ? excerpts : (excerpts[0] ?? merged([], 0));
  }
}

const logQuery = ({ lines, since, search }: LogFilter): LogQuery => ({
  lines: Math.min(lines, MAX_LINES),
  since: since ? timeOf(since, Date.now()) : undefined,
  search,
});
