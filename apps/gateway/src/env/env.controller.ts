import { Body, Controller, Delete, Get, Param, Patch, Post, Put, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  attachDatabase,
  detachDatabase,
  EnvAnswer,
  EnvChangeView,
  EnvVarsForPeople,
  markEnvVar,
  Name,
  NumberedPageQuery,
  type OutputOf,
  type Page,
  pageOf,
  type PageQuery,
  Refusal,
  revealEnvVar,
  setEnvVars,
  undoEnvChange,
} from '#contracts';
import { suggestedPlain } from '#domain';
import { Apps, EnvChanges, envVarsView } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const Edit = setEnvVars.input.omit({ app: true });
const Marks = markEnvVar.input.omit({ app: true, name: true });
const Attachment = attachDatabase.input.pick({ variables: true });
const EnvVersion = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

@Controller('apps/:id')
export class EnvController {
  constructor(
    private readonly apps: Apps,
    private readonly changes: EnvChanges,
  ) {}

  @Get('env')
  @Route(
    { name: 'list_env_vars', permission: 'read' },
    "List an app's env vars, without values",
    EnvVarsForPeople,
  )
  async list(@PathParam() id: string, @Call() { scope }: MemberCall): Answer<EnvVarsForPeople> {
    const found = await this.apps.find(scope, id);
    if (found instanceof Refusal) return found;
    const { app } = found;
    return {
      ...envVarsView(app, await this.apps.parentOf(app)),
      suggestedPlain: suggestedPlain(app),
      plainAhead: app.env.plainAhead,
    };
  }

  @Patch('env')
  @Route(setEnvVars, 'Set and remove env vars, as one change', EnvAnswer)
  set(
    @PathParam() app: string,
    @Body({ schema: Edit }) edit: z.infer<typeof Edit>,
    @Call() call: MemberCall,
  ): Answer<EnvAnswer> {
    return call.send(setEnvVars, { ...edit, app });
  }

  @Get('env/changes')
  @Route(
    { name: 'list_env_changes', permission: 'read' },
    'List recent env changes',
    pageOf(EnvChangeView),
  )
  async recent(
    @PathParam() id: string,
    @Query({ schema: NumberedPageQuery }) query: PageQuery,
    @Call() { scope }: MemberCall,
  ): Answer<Page<EnvChangeView>> {
    const found = await this.apps.find(scope, id);
    return found instanceof Refusal ? found : this.changes.list(scope, found.app, query);
  }

  @Post('env/changes/:envVersion/undo')
  @Route(undoEnvChange, 'Undo an env change', EnvAnswer)
  undo(
    @PathParam() app: string,
    @Param('envVersion', { schema: EnvVersion }) envVersion: number,
    @Call() call: MemberCall,
  ): Answer<EnvAnswer> {
    return call.send(undoEnvChange, { app, envVersion });
  }

  @Patch('env/:name')
  @Route(markEnvVar, 'Mark a variable plain, or lock its name against agents', EnvVarsForPeople)
  async mark(
    @PathParam() app: string,
    @PathParam('name') name: string,
    @Body({ schema: Marks }) marks: z.infer<typeof Marks>,
    @Call() call: MemberCall,
  ): Answer<EnvVarsForPeople> {
    const marked = await call.send(markEnvVar, { ...marks, app, name });
    return marked instanceof Refusal ? marked : this.list(app, call);
  }

  @Post('env/:name/reveal')
  @Route(revealEnvVar, "Reveal a variable's value, on the record", revealEnvVar.output)
  reveal(
    @PathParam() app: string,
    @PathParam('name') name: string,
    @Call() call: MemberCall,
  ): Answer<OutputOf<typeof revealEnvVar>> {
    return call.send(revealEnvVar, { app, name });
  }

  @Put('databases/:name')
  @Route(attachDatabase, 'Attach a database: a name, and the variables that it brings', EnvAnswer)
  attach(
    @PathParam() app: string,
    @Param('name', { schema: Name }) name: string,
    @Body({ schema: Attachment }) { variables }: z.infer<typeof Attachment>,
    @Call() call: MemberCall,
  ): Answer<EnvAnswer> {
    return call.send(attachDatabase, { app, name, variables });
  }

  @Delete('databases/:name')
  @Route(detachDatabase, 'Detach a database, and remove its variables', EnvAnswer)
  detach(
    @PathParam() app: string,
    @Param('name', { schema: Name }) name: string,
    @Call() call: MemberCall,
  ): Answer<EnvAnswer> {
    return call.send(detachDatabase, { app, name });
  }
}
