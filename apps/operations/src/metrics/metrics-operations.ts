import { Injectable } from '@nestjs/common';
import {
  deleteMetrics,
  getAppMetrics,
  type InputOf,
  type MetricsSource,
  Refusal,
  setMetrics,
  timeOf,
} from '#contracts';
import { describeChanges, headerNeededAgain, queriesFor, queryRange, type Scope } from '#domain';
import { Vault } from '#secrets';
import { Apps, MetricsSources, type Owned, Projects } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command, Query } from '../execution/handlers.js';
import { readSeries } from './range-query.js';

@Injectable()
export class MetricsOperations {
  constructor(
    private readonly sources: MetricsSources,
    private readonly projects: Projects,
    private readonly apps: Apps,
    private readonly vault: Vault,
  ) {}

  @Command(setMetrics)
  async set(
    { environment: ref, ...given }: InputOf<typeof setMetrics>,
    execution: Execution,
  ): Answer<typeof setMetrics> {
    const environment = await this.projects.findEnvironment(execution.scope, ref, 'keep');
    if (environment instanceof Refusal) return environment;
    execution.target = environment.id;
    const stored = await this.open(environment);
    const refusal = stored && headerNeededAgain(stored, given);
    if (refusal) return refusal;

    const source = { header: stored?.header, ...given };
    const { url, header, queries } = source;
    const settings = { url, headerName: header?.name ?? null, queries };
    // Sealed whole, so that not even a write to the database can send its secret to another address.
    const sealed = this.vault.seal(JSON.stringify(source), ['metrics', environment.id]);
    execution.addDetail(describeChanges(stored ? audited(stored) : {}, audited(source)));
    execution.write(() => this.sources.save(environment, { settings, sealed }));
    return settings;
  }

  @Command(deleteMetrics)
  async delete(
    { environment: ref }: InputOf<typeof deleteMetrics>,
    execution: Execution,
  ): Answer<typeof deleteMetrics> {
    const environment = await this.projects.findEnvironment(execution.scope, ref);
    if (environment instanceof Refusal) return environment;
    execution.target = environment.id;
    execution.write(() => this.sources.remove(environment));
    return {};
  }

  @Query(getAppMetrics)
  async get(
    { app: ref, since = '1h' }: InputOf<typeof getAppMetrics>,
    scope: Scope,
  ): Answer<typeof getAppMetrics> {
    const found = await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    const { app } = found;
    const source = await this.open({ id: app.environmentId, organizationId: app.organizationId });
    if (!source) {
      return new Refusal('metrics-off', "The app's environment has no Prometheus.", {
        advice:
          'A person can name one in the console, under Settings → Projects → Prometheus. Until then, describe_app shows restarts and resources.',
      });
    }
    const now = Date.now();
    const range = queryRange(timeOf(since, now), now);
    const queries = queriesFor(app, source.queries, range);
    return {
      from: new Date(range.start * 1000).toISOString(),
      until: new Date(range.end * 1000).toISOString(),
      stepSeconds: range.step,
      series: await Promise.all(queries.map((query) => readSeries(source, query, range))),
    };
  }

  private async open(environment: Owned): Promise<MetricsSource | undefined> {
    const stored = await this.sources.find(environment);
    return (
      stored &&
      (JSON.parse(this.vault.open(stored.sealed, ['metrics', environment.id])) as MetricsSource)
    );
  }
}

const audited = ({ url, queries }: MetricsSource): object => ({
  host: new URL(url).host,
  queries: queries.map(({ name }) => name),
});
