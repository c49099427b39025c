import { Body, Controller, Delete, Get, Post, Query } from '@nestjs/common';
import { stringify } from 'yaml';
import {
  AlertSourceView,
  createAlertSource,
  CreatedAlertSource,
  deleteAlertSource,
  NewAlertSource,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
  UnmatchedAlert,
  UnmatchedQuery,
} from '#contracts';
import { mintKey, TOKEN_PREFIX } from '#secrets';
import { Settings } from '#settings';
import { Alerts, AlertSources } from '#store';
import { type Answer, Call, type MemberCall, PathParam, Route } from '../api/route.js';
import { ALERTS_PATH } from './webhook.js';

@Controller()
export class AlertSourcesController {
  constructor(
    private readonly sources: AlertSources,
    private readonly alerts: Alerts,
    private readonly settings: Settings,
  ) {}

  @Get('alert-sources')
  @Route(
    { name: 'list_alert_sources', permission: 'read' },
    'List alert sources',
    pageOf(AlertSourceView),
  )
  list(
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() call: MemberCall,
  ): Answer<Page<AlertSourceView>> {
    return this.sources.list(call.organizationId, query);
  }

  @Post('alert-sources')
  @Route(createAlertSource, 'Add an alert source, and get its key', CreatedAlertSource, {
    status: 201,
  })
  async create(
    @Body({ schema: NewAlertSource }) source: NewAlertSource,
    @Call() call: MemberCall,
  ): Answer<CreatedAlertSource> {
    const { key, minted } = mintKey(TOKEN_PREFIX.alertSource);
    const created = await call.send(createAlertSource, { ...source, minted });
    if (created instanceof Refusal) return created;
    const url = this.settings.publicUrl + ALERTS_PATH;
    const webhook = {
      url,
      send_resolved: true,
      http_config: { authorization: { credentials: key } },
    };
    const receiver = stringify({ receivers: [{ name: 'belay', webhook_configs: [webhook] }] });
    return { ...created, key, url, receiver };
  }

  @Delete('alert-sources/:id')
  @Route(deleteAlertSource, 'Delete an alert source. Its open incidents expire', undefined, {
    status: 204,
  })
  delete(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(deleteAlertSource, { id });
  }

  @Get('unmatched-alerts')
  @Route(
    { name: 'list_unmatched_alerts', permission: 'read' },
    "List the last day's alerts that match no app, or several",
    pageOf(UnmatchedAlert),
  )
  unmatched(
    @Query({ schema: UnmatchedQuery }) query: UnmatchedQuery,
    @Call() call: MemberCall,
  ): Answer<Page<UnmatchedAlert>> {
    return this.alerts.unmatched(call.organizationId, query);
  }
}
