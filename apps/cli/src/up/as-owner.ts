import type { z } from 'zod';
import { type Operation, type OutputOf, Refusal } from '#contracts';
import type { RpcClient } from '#rpc';
import { StartupError } from '#settings';
import { type Founded, newId } from '#store';

/** Sends commands in the owner's name, so that what a first start sets up is on record like all else. */
export class AsOwner {
  constructor(
    private readonly rpc: RpcClient,
    readonly owner: Founded,
  ) {}

  async send<O extends Operation>(operation: O, input: z.input<O['input']>): Promise<OutputOf<O>> {
    const { organizationId, userId } = this.owner;
    const call = {
      id: newId('call'),
      caller: { type: 'member', organizationId, userId } as const,
      startedAt: Date.now(),
    };
    const { result } = await this.rpc.send(call, operation, input);
    if (result instanceof Refusal) throw new StartupError(result.message);
    return result;
  }
}
