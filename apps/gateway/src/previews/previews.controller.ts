import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import {
  AppView,
  configurePreviews,
  createPreview,
  deletePreview,
  extendPreview,
  type Page,
  pageOf,
  PageQuery,
  PreviewAnswer,
  PreviewSettingsView,
  redeployPreview,
  Refusal,
} from '#contracts';
import { previewSettingsOf } from '#domain';
import { Apps, appView, mapPage } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const Settings = configurePreviews.input.omit({ app: true });
const Creation = createPreview.input.omit({ app: true });
const Extension = extendPreview.input.omit({ id: true }).default({});
const Redeploy = redeployPreview.input.omit({ id: true }).default({});

@Controller()
export class PreviewsController {
  constructor(private readonly apps: Apps) {}

  @Get('apps/:id/preview-settings')
  @Route(
    { name: 'get_preview_settings', permission: 'read' },
    "Get an app's preview settings, without values",
    PreviewSettingsView,
  )
  async settings(
    @PathParam() id: string,
    @Call() { scope }: MemberCall,
  ): Answer<PreviewSettingsView> {
    const found = await this.apps.find(scope, id);
    if (found instanceof Refusal) return found;
    const variables = Object.keys(found.app.previews?.variables ?? {}).sort();
    return { ...previewSettingsOf(found.app), variables };
  }

  @Patch('apps/:id/preview-settings')
  @Route(
    configurePreviews,
    'Turn previews on or off, and set their limits and variables',
    PreviewSettingsView,
  )
  async configure(
    @PathParam() app: string,
    @Body({ schema: Settings }) changes: z.infer<typeof Settings>,
    @Call() call: MemberCall,
  ): Answer<PreviewSettingsView> {
    const configured = await call.send(configurePreviews, { ...changes, app });
    return configured instanceof Refusal ? configured : this.settings(app, call);
  }

  @Get('apps/:id/previews')
  @Route({ name: 'list_previews', permission: 'read' }, "List an app's previews", pageOf(AppView))
  async list(
    @PathParam() id: string,
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() { scope }: MemberCall,
  ): Answer<Page<AppView>> {
    const parent = await this.apps.find(scope, id);
    if (parent instanceof Refusal) return parent;
    const found = await this.apps.list(scope, { ...query, parentId: parent.app.id });
    return mapPage(found, (each) => appView(scope, each));
  }

  @Post('apps/:id/previews')
  @Route(createPreview, 'Run another version beside an app', PreviewAnswer, { status: 202 })
  create(
    @PathParam() app: string,
    @Body({ schema: Creation }) body: z.infer<typeof Creation>,
    @Call() call: MemberCall,
  ): Answer<PreviewAnswer> {
    return call.send(createPreview, { ...body, app });
  }

  @Post('previews/:id/extend')
  @Route(extendPreview, "Put off a preview's expiry", PreviewAnswer)
  extend(
    @PathParam() id: string,
    @Body({ schema: Extension }) body: z.infer<typeof Extension>,
    @Call() call: MemberCall,
  ): Answer<PreviewAnswer> {
    return call.send(extendPreview, { ...body, id });
  }

  @Post('previews/:id/redeploy')
  @Route(redeployPreview, 'Deploy a version to a preview', PreviewAnswer, { status: 202 })
  redeploy(
    @PathParam() id: string,
    @Body({ schema: Redeploy }) body: z.infer<typeof Redeploy>,
    @Call() call: MemberCall,
  ): Answer<PreviewAnswer> {
    return call.send(redeployPreview, { ...body, id });
  }

  @Delete('previews/:id')
  @Route(deletePreview, 'Delete a preview, and all that it made', PreviewAnswer, { status: 202 })
  delete(@PathParam() id: string, @Call() call: MemberCall): Answer<PreviewAnswer> {
    return call.send(deletePreview, { id });
  }
}
