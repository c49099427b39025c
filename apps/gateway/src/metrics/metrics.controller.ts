import { Body, Controller, Delete, Get, Put, Query } from '@nestjs/common';
import type { z } from 'zod';
import {
  AppMetrics,
  deleteMetrics,
  getAppMetrics,
  MetricsSettings,
  MetricsSource,
  Refusal,
  setMetrics,
} from '#contracts';
import { addressFor } from '#domain';
import { MetricsSources, Projects } from '#store';
import { type Answer, Call, type MemberCall, PathParam, Route } from '../api/route.js';

const MetricsQuery = getAppMetrics.input.omit({ app: true });

@Controller()
export class MetricsController {
  constructor(
    private readonly projects: Projects,
    private readonly sources: MetricsSources,
  ) {}

  @Get('environments/:id/metrics')
  @Route(
    { name: 'get_metrics', permission: 'read' },
    "Get an environment's Prometheus and its named queries",
    MetricsSettings,
  )
  async get(@PathParam() id: string, @Call() { scope }: MemberCall): Answer<MetricsSettings> {
    const environment = await this.projects.findEnvironment(scope, id);
    if (environment instanceof Refusal) return environment;
    const settings = (await this.sources.find(environment))?.settings;
    if (!settings?.url) return { url: null, headerName: null, queries: [] };
    return { ...settings, url: addressFor(scope, settings.url) };
  }

  @Put('environments/:id/metrics')
  @Route(setMetrics, "Set an environment's Prometheus and its named queries", MetricsSettings)
  set(
    @PathParam() environment: string,
    @Body({ schema: MetricsSource }) source: MetricsSource,
    @Call() call: MemberCall,
  ): Answer<MetricsSettings> {
    return call.send(setMetrics, { ...source, environment });
  }

  @Delete('environments/:id/metrics')
  @Route(deleteMetrics, "Forget an environment's Prometheus", undefined, { status: 204 })
  delete(@PathParam() environment: string, @Call() call: MemberCall): Answer<object> {
    return call.send(deleteMetrics, { environment });
  }

  @Get('apps/:id/metrics')
  @Route(getAppMetrics, "Get short series of an app's metrics", AppMetrics)
  ofApp(
    @PathParam() app: string,
    @Query({ schema: MetricsQuery }) query: z.infer<typeof MetricsQuery>,
    @Call() call: MemberCall,
  ): Answer<AppMetrics> {
    return call.send(getAppMetrics, { ...query, app });
  }
}
