import { Body, Controller, Post } from '@nestjs/common';
import type { z } from 'zod';
import { AgentUndoAnswer, undoAgentChanges } from '#contracts';
import { type Answer, Call, type MemberCall, PathParam, Route } from '../api/route.js';

const UndoBody = undoAgentChanges.input.omit({ app: true });

@Controller('apps/:id/undo')
export class UndoController {
  @Post()
  @Route(
    undoAgentChanges,
    "Undo an agent's env changes, deploys, stops, starts and repairs of an app since a time",
    AgentUndoAnswer,
  )
  undo(
    @PathParam() app: string,
    @Body({ schema: UndoBody }) body: z.infer<typeof UndoBody>,
    @Call() call: MemberCall,
  ): Answer<AgentUndoAnswer> {
    return call.send(undoAgentChanges, { ...body, app });
  }
}
