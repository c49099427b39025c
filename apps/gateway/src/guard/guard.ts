import { Injectable } from '@nestjs/common';
import { Id, Refusal } from '#contracts';
import { authorize, type Connection, statusRefusal } from '#domain';
import { CallMetrics } from '../calls/call-metrics.js';
import { type Attempt, Calls } from '../calls/calls.js';
import { field } from '../mcp/message.js';
import { readArguments } from '../tools/arguments.js';
import { ToolServices } from '../tools/services.js';
import type { AgentCall, Tool, ToolAnswer } from '../tools/tool.js';
import { Budgets } from './budgets.js';
import { RateLimitNotices } from './rate-limit-notices.js';
import type { Cost } from './spending.js';

/** A `tools/call` as it came: nothing in it is checked yet. */
export interface ToolCall {
  context: AgentCall;
  name: unknown;
  args: unknown;
  /** The tools that exist at the address that was called. */
  tools: ReadonlyMap<string, Tool>;
}

export type ToolResult = ToolAnswer | Refusal;

interface Checked {
  tool: Tool;
  args: Record<string, unknown>;
}

/**
 * Every tool call passes here, in this order: call budget, frozen, tool, permission, pause, arguments,
 * read or write budget, grant. Operations then settles the rest in the command's transaction.
 */
@Injectable()
export class Guard {
  constructor(
    private readonly calls: Calls,
    private readonly budgets: Budgets,
    private readonly notices: RateLimitNotices,
    private readonly services: ToolServices,
    private readonly metrics: CallMetrics,
  ) {}

  /** Resolves once the call's audit row is committed, and throws if it cannot be. */
  one(call: ToolCall): Promise<ToolResult> {
    return this.answer(call, async () => {
      // The checks between the two budgets are pure, so both can be spent in one atomic step.
      const checked = check(call);
      const over = await this.spend(call.context.principal.connection, [checked]);
      if (over) return over;
      return checked instanceof Refusal ? this.refuse(call, checked) : this.run(call, checked);
    });
  }

  /** If one call does not get as far as its grant, none runs and nothing is spent. */
  async batch(calls: ToolCall[]): Promise<ToolResult[]> {
    const [first] = calls;
    if (!first) return [];
    const steps: { call: ToolCall; checked: Checked | Refusal }[] = [];
    for (const call of calls) {
      const checked = check(call);
      const found = checked instanceof Refusal ? checked : await this.locate(call, checked);
      steps.push({ call, checked: found instanceof Refusal ? found : checked });
    }
    const all = steps.map(({ checked }) => checked);
    const stop = all.some((checked) => checked instanceof Refusal)
      ? batchRefused()
      : await this.spend(first.context.principal.connection, all);

    const results: ToolResult[] = [];
    for (const { call, checked } of steps) {
      const work = async (): Promise<ToolResult> =>
        checked instanceof Refusal ? checked : (stop ?? this.run(call, checked));
      results.push(await this.answer(call, work));
    }
    return results;
  }

  /** A call to a model has the same call budget, status checks and audit, and its own time limit. */
  async modelCall<Answer>(
    context: AgentCall,
    name: string,
    work: () => Promise<Answer | Refusal>,
  ): Promise<Answer | Refusal> {
    const { connection } = context.principal;
    const guarded = async (): Promise<Answer | Refusal> =>
      (await this.charge(connection, { calls: 1, reads: 0, writes: 0 })) ??
      statusRefusal(connection) ??
      work();
    const attempt = await this.calls.attempt(context, guarded, { timeLimit: false });
    await this.record({ context, name }, attempt);
    const { result } = attempt;
    this.metrics.count(name, context.info, result instanceof Refusal ? result : undefined);
    return result;
  }

  /** For a call that was turned away before it reached the guard. */
  record(
    { context, name }: Pick<ToolCall, 'context' | 'name'>,
    attempt: Attempt<unknown>,
  ): Promise<void> {
    // A name that is no tool's is the agent's own text, and may be anything.
    const tool = typeof name === 'string' && /^[a-z_]{1,40}$/.test(name) ? name : 'unknown';
    return this.calls.record(context, tool, attempt);
  }

  private async answer(call: ToolCall, work: () => Promise<ToolResult>): Promise<ToolResult> {
    call.context.target ??= askedTarget(call);
    const attempt = await this.calls.attempt(call.context, work);
    await this.record(call, attempt);
    const { result } = attempt;
    const tool = toolOf(call)?.name ?? 'unknown';
    this.metrics.count(tool, call.context.info, result instanceof Refusal ? result : undefined);
    return result;
  }

  private spend(
    connection: Connection,
    checked: (Checked | Refusal)[],
  ): Promise<Refusal | undefined> {
    const cost: Cost = { calls: checked.length, reads: 0, writes: 0 };
    for (const one of checked)
      if (!(one instanceof Refusal))
        cost[one.tool.write && !one.args.dryRun ? 'writes' : 'reads'] += 1;
    return this.charge(connection, cost);
  }

  private async charge(connection: Connection, cost: Cost): Promise<Refusal | undefined> {
    const over = await this.budgets.spend(connection, cost);
    if (over) await this.notices.note(connection);
    return over;
  }

  private async locate({ context, tools }: ToolCall, { tool, args }: Checked): Promise<unknown> {
    return tool.target?.find(args, { ...this.services, call: context, tools });
  }

  /** Looks its target up all the same, so that the audit row has the id and not only a name. */
  private async refuse(call: ToolCall, refusal: Refusal): Promise<Refusal> {
    const [tool, ref] = [toolOf(call), askedTarget(call)];
    if (tool?.target && ref)
      await this.locate(call, { tool, args: { [tool.target.argument]: ref } });
    return refusal;
  }

  /** Finds its target now, so that in a batch it sees what the calls before it did. */
  private async run(call: ToolCall, checked: Checked): Promise<ToolResult> {
    const found = await this.locate(call, checked);
    if (found instanceof Refusal) return found;
    return checked.tool.run(checked.args, found, {
      ...this.services,
      call: call.context,
      tools: call.tools,
    });
  }
}

const toolOf = ({ name, tools }: ToolCall): Tool | undefined =>
  typeof name === 'string' ? tools.get(name) : undefined;

/** What the call names as its target, if that can be the name of anything. */
function askedTarget(call: ToolCall): string | undefined {
  const argument = toolOf(call)?.target?.argument;
  return argument === undefined ? undefined : Id.safeParse(field(call.args, argument)).data;
}

function check(call: ToolCall): Checked | Refusal {
  const { principal } = call.context;
  const frozen = statusRefusal(principal.connection);
  if (frozen) return frozen;
  const tool = toolOf(call);
  if (!tool)
    return new Refusal(
      'unknown-tool',
      'There is no such tool here. tools/list shows those there are.',
    );
  const read = authorize(principal, tool.permission) ?? readArguments(tool, call.args);
  return read instanceof Refusal ? read : { tool, args: read };
}

const batchRefused = (): Refusal =>
  new Refusal(
    'batch-refused',
    'Another call in this batch was refused, so none ran and nothing was spent.',
    {
      advice: 'Send the calls again without the refused one.',
    },
  );
