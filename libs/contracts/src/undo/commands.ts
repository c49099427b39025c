import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { Id, Note, Since } from '../fields.js';
import { JobBrief } from '../jobs/views.js';
import { operation } from '../operation.js';
import { RepairNotice } from '../repairs/repair.js';

export const AgentUndoAnswer = z
  .object({
    /** The variables that get an earlier value back. */
    set: z.array(z.string()),
    /** The variables that the agent had added. */
    removed: z.array(z.string()),
    /** What is done about the agent's deploys, stops and starts. */
    action: z.enum(['rollback', 'start', 'stop']).optional(),
    /** The version that the rollback returns to. */
    version: z.string().optional(),
    /** What is done about its restores, scales and resizes. */
    repair: RepairNotice.optional(),
    /** What the agent did that stays as it is, and why. */
    leftOut: z.array(z.string()),
    warning: z.string().optional(),
    /** There is none for a dry run, or if the app stays stopped. */
    job: JobBrief.optional(),
  })
  .meta({ id: 'AgentUndoAnswer' });
export type AgentUndoAnswer = z.infer<typeof AgentUndoAnswer>;

export const undoAgentChanges = operation({
  name: 'undo_agent_changes',
  permission: 'configure',
  input: z.strictObject({
    app: AppRef,
    connection: Id.describe("The id of the agent's connection"),
    since: Since,
    dryRun: z.boolean().optional().describe('Only say what it would do'),
    note: Note.optional(),
  }),
  output: AgentUndoAnswer,
});
