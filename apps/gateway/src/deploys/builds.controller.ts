import { Body, Controller, Get, Patch } from '@nestjs/common';
import { BuildView, Refusal, SecretEdit, setBuildArguments } from '#contracts';
import { credentialsOf } from '#domain';
import { Apps } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

@Controller('apps/:id/build')
export class BuildsController {
  constructor(private readonly apps: Apps) {}

  @Get()
  @Route(
    { name: 'get_build', permission: 'read' },
    "Get the names of an app's build arguments, and whether it has git credentials",
    BuildView,
  )
  async get(@PathParam() id: string, @Call() { scope }: MemberCall): Answer<BuildView> {
    const found = await this.apps.find(scope, id);
    if (found instanceof Refusal) return found;
    const { app } = found;
    return {
      arguments: Object.keys(app.build.arguments).sort(),
      hasCredentials: credentialsOf(app) !== undefined,
    };
  }

  @Patch()
  @Route(setBuildArguments, 'Set and remove secret build arguments, for the next deploy', BuildView)
  async set(
    @PathParam() app: string,
    @Body({ schema: SecretEdit }) edit: SecretEdit,
    @Call() call: MemberCall,
  ): Answer<BuildView> {
    const set = await call.send(setBuildArguments, { ...edit, app });
    return set instanceof Refusal ? set : this.get(app, call);
  }
}
