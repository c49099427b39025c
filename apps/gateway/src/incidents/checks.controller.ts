import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import {
  CheckChanges,
  CheckView,
  createCheck,
  deleteCheck,
  NewCheck,
  type Page,
  pageOf,
  Refusal,
  updateCheck,
} from '#contracts';
import { Apps, Checks } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { pageWithin, WholeListQuery } from '../calls/whole-lists.js';

@Controller()
export class ChecksController {
  constructor(
    private readonly apps: Apps,
    private readonly checks: Checks,
  ) {}

  @Get('apps/:id/checks')
  @Route(
    { name: 'list_checks', permission: 'read' },
    "List all of an app's checks",
    pageOf(CheckView),
  )
  async listChecks(
    @PathParam() id: string,
    @Query({ schema: WholeListQuery }) query: WholeListQuery,
    @Call() { scope }: MemberCall,
  ): Answer<Page<CheckView>> {
    const found = await this.apps.find(scope, id);
    if (found instanceof Refusal) return found;
    return pageWithin(await this.checks.ofApp(scope, found.app.id), query);
  }

  @Post('apps/:id/checks')
  @Route(createCheck, 'Add an uptime check or a Prometheus threshold', CheckView, { status: 201 })
  async create(
    @PathParam() app: string,
    @Body({ schema: NewCheck }) check: NewCheck,
    @Call() call: MemberCall,
  ): Answer<CheckView> {
    const created = await call.send(createCheck, { app, check });
    return created instanceof Refusal ? created : this.getCheck(created.id, call);
  }

  @Get('checks/:id')
  @Route({ name: 'get_check', permission: 'read' }, 'Get a check, with its last reading', CheckView)
  getCheck(@PathParam() id: string, @Call() { scope }: MemberCall): Answer<CheckView> {
    return this.checks.find(scope, id);
  }

  @Patch('checks/:id')
  @Route(updateCheck, 'Change a check', CheckView)
  async update(
    @PathParam() id: string,
    @Body({ schema: CheckChanges }) changes: CheckChanges,
    @Call() call: MemberCall,
  ): Answer<CheckView> {
    const updated = await call.send(updateCheck, { id, changes });
    return updated instanceof Refusal ? updated : this.getCheck(id, call);
  }

  @Delete('checks/:id')
  @Route(deleteCheck, 'Delete a check, and close its incident', undefined, { status: 204 })
  delete(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(deleteCheck, { id });
  }
}
