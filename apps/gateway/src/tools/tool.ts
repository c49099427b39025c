import { z } from 'zod';
import type { Permission, Refusal } from '#contracts';
import type { AgentPrincipal } from '#domain';
import type { CallContext } from '../calls/call-context.js';
import type { ToolServices } from './services.js';

export const Toolset = z.enum([
  'account',
  'apps',
  'env',
  'deployments',
  'repair',
  'previews',
  'plans',
  'incidents',
]);
export type Toolset = z.infer<typeof Toolset>;

export type AgentCall = CallContext<AgentPrincipal>;
export type ToolContext = ToolServices & {
  call: AgentCall;
  /** The tools that exist at the address that was called. */
  tools: ReadonlyMap<string, unknown>;
};

/** `message` must be enough for a model that is shown nothing else. */
export interface ToolAnswer {
  message: string;
  [field: string]: unknown;
}

/** What a tool is about. The guard finds it within the grant before the tool runs. */
export interface Target<Args, Found> {
  kind: 'app' | 'deployment' | 'environment' | 'incident' | 'plan' | 'preview';
  argument: string;
  find(args: Args, context: ToolContext): Promise<Found | Refusal>;
}

/** All there is to a tool. Its listing, its guard, its docs and its access tests come from this. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Found = unknown> {
  name: string;
  title: string;
  description: string;
  toolset: Toolset;
  permission: Permission;
  /** Absent for a read. It decides the budget that the tool spends, and its annotations. */
  write?: { destructive: boolean; idempotent: boolean };
  input: Input;
  target?: Target<NoInfer<z.output<Input>>, Found>;
  run(
    args: z.output<Input>,
    found: Found,
    context: ToolContext,
  ): Promise<ToolAnswer | Refusal> | ToolAnswer;
}

export const tool = <Input extends z.ZodObject, Found>(declaration: Tool<Input, Found>): Tool =>
  declaration as Tool;
