import type { z } from 'zod';
import type { Caller } from './access/caller.js';
import type { Permission } from './access/roles.js';

/** Something that the gateway asks of operations: a command, or a query that needs its keys. */
export interface Operation<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> {
  name: string;
  permission: Permission;
  input: Input;
  output: Output;
}

export type InputOf<O extends Operation> = z.output<O['input']>;
export type OutputOf<O extends Operation> = z.output<O['output']>;

export const operation = <Input extends z.ZodType, Output extends z.ZodType>(
  declaration: Operation<Input, Output>,
): Operation<Input, Output> => declaration;

/** One request, from its arrival at the gateway to its audit row. */
export interface Call {
  id: string;
  caller: Caller;
  /** Epoch milliseconds. */
  startedAt: number;
  idempotencyKey?: string;
}
