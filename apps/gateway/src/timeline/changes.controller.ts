import { Controller, Get, Query } from '@nestjs/common';
import type { z } from 'zod';
import { type InputOf, listChanges, type OutputOf } from '#contracts';
import { type Answer, Call, type MemberCall, PathParam, Route } from '../api/route.js';

const OfAppQuery = listChanges.input.omit({ app: true });

type Listed = Answer<OutputOf<typeof listChanges>>;

@Controller()
export class ChangesController {
  @Get('changes')
  @Route(
    listChanges,
    'List what changed in all apps, through Belay or outside it',
    listChanges.output,
  )
  all(
    @Query({ schema: listChanges.input }) query: InputOf<typeof listChanges>,
    @Call() call: MemberCall,
  ): Listed {
    return call.send(listChanges, query);
  }

  @Get('apps/:id/changes')
  @Route({ ...listChanges, name: 'list_app_changes' }, "List an app's changes", listChanges.output)
  ofApp(
    @PathParam() app: string,
    @Query({ schema: OfAppQuery }) query: z.infer<typeof OfAppQuery>,
    @Call() call: MemberCall,
  ): Listed {
    return call.send(listChanges, { ...query, app });
  }
}
