import { z } from 'zod';
import { Time } from '../fields.js';
import { operation } from '../operation.js';

export const AgentsPause = z.object({
  by: z.object({ id: z.string(), name: z.string() }),
  at: Time,
});
export type AgentsPause = z.infer<typeof AgentsPause>;

export const AgentsStatus = z
  .object({ paused: z.boolean(), pause: AgentsPause.nullable() })
  .meta({ id: 'AgentsStatus' });
export type AgentsStatus = z.infer<typeof AgentsStatus>;

export const agentsStatus = (pause: AgentsPause | null): AgentsStatus => ({
  paused: pause !== null,
  pause,
});

export const pauseAgents = operation({
  name: 'pause_agents',
  permission: 'configure',
  input: z.strictObject({}),
  output: AgentsStatus,
});

export const resumeAgents = operation({
  name: 'resume_agents',
  permission: 'manage-access',
  input: z.strictObject({}),
  output: AgentsStatus,
});
