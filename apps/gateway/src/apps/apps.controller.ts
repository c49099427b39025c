import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  AppStatus,
  AppView,
  createApp,
  deleteApp,
  Health,
  Id,
  IdList,
  type InputOf,
  line,
  ListedApp,
  type OutputOf,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
  updateApp,
} from '#contracts';
import { Apps, appView, mapPage } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { listApps } from '../diagnosis/troubled-apps.js';

const ListQuery = PageQuery.extend({
  projectId: Id.optional(),
  environmentId: Id.optional(),
  ids: IdList.optional(),
  search: line(200).optional(),
  unwell: z.stringbool().optional().describe('Only apps that should run, and are down or degraded'),
  state: AppStatus.optional(),
  health: Health.optional(),
  troubled: z.stringbool().optional().describe('Only apps with a finding that needs no logs'),
});
const Changes = updateApp.input.omit({ app: true });

const CreatedApp = AppView.extend({ warning: createApp.output.shape.warning });

@Controller('apps')
export class AppsController {
  constructor(private readonly apps: Apps) {}

  @Get()
  @Route({ name: 'list_apps', permission: 'read' }, 'List apps', pageOf(ListedApp))
  async list(
    @Query({ schema: ListQuery }) query: z.infer<typeof ListQuery>,
    @Call() call: MemberCall,
  ): Answer<Page<ListedApp>> {
    const page = await listApps(this.apps, call, { ...query, ids: query.ids?.split(',') });
    return page instanceof Refusal
      ? page
      : mapPage(page, (found) => ({ ...appView(call.scope, found), cause: found.cause }));
  }

  @Post()
  @Route(createApp, 'Add an app, or adopt a workload as one', CreatedApp, { status: 201 })
  async create(
    @Body({ schema: createApp.input }) body: InputOf<typeof createApp>,
    @Call() call: MemberCall,
  ): Answer<z.infer<typeof CreatedApp>> {
    const created = await call.send(createApp, body);
    if (created instanceof Refusal) return created;
    const app = await this.get(created.id, call);
    return app instanceof Refusal ? app : { ...app, warning: created.warning };
  }

  @Get(':id')
  @Route({ name: 'get_app', permission: 'read' }, 'Get an app', AppView)
  async get(@PathParam() id: string, @Call() { scope }: MemberCall): Answer<AppView> {
    const found = await this.apps.find(scope, id);
    return found instanceof Refusal ? found : appView(scope, found);
  }

  @Patch(':id')
  @Route(
    updateApp,
    "Change an app's name, domains, dependencies, billing, or runtime (from its next job)",
    AppView,
  )
  async update(
    @PathParam() app: string,
    @Body({ schema: Changes }) changes: z.infer<typeof Changes>,
    @Call() call: MemberCall,
  ): Answer<AppView> {
    const updated = await call.send(updateApp, { ...changes, app });
    return updated instanceof Refusal ? updated : this.get(updated.id, call);
  }

  @Delete(':id')
  @Route(
    deleteApp,
    'Delete an app and its secrets. An adopted workload keeps running',
    deleteApp.output,
    { status: 202 },
  )
  delete(@PathParam() app: string, @Call() call: MemberCall): Answer<OutputOf<typeof deleteApp>> {
    return call.send(deleteApp, { app });
  }
}
