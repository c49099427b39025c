import { Injectable } from '@nestjs/common';
import {
  createAgentKey,
  createPersonalKey,
  type InputOf,
  type KeyView,
  newNameRefusal,
  notFound,
  Refusal,
  revokePersonalKey,
  updateAgentKey,
} from '#contracts';
import { describeChanges, revokedForGood } from '#domain';
import { type KeyOwner, type KeyRow, Keys, keyView, newKey } from '#store';
import type { Execution } from '../execution/execution.js';
import { Command } from '../execution/handlers.js';

type Changed = Promise<KeyView | Refusal>;

@Injectable()
export class KeyCommands {
  constructor(private readonly keys: Keys) {}

  @Command(createAgentKey)
  async createAgentKey(
    { connectionId, minted, ...options }: InputOf<typeof createAgentKey>,
    execution: Execution,
  ): Changed {
    const misleading = newNameRefusal(options.name);
    if (misleading) return misleading;
    const owner = await lockOwner(connectionId, execution);
    if (owner instanceof Refusal) return owner;
    return this.add({ ...newKey(owner, minted, options), madeBy: execution.memberId }, execution);
  }

  @Command(updateAgentKey)
  async updateAgentKey(
    { connectionId, id, status }: InputOf<typeof updateAgentKey>,
    execution: Execution,
  ): Changed {
    const owner = await lockOwner(connectionId, execution);
    return owner instanceof Refusal ? owner : this.setStatus(owner, id, status, execution);
  }

  @Command(createPersonalKey)
  createPersonalKey(
    { minted, ...options }: InputOf<typeof createPersonalKey>,
    execution: Execution,
  ): Changed {
    const misleading = newNameRefusal(options.name);
    if (misleading) return Promise.resolve(misleading);
    return Promise.resolve(this.add(newKey(member(execution), minted, options), execution));
  }

  @Command(revokePersonalKey)
  revokePersonalKey({ id }: InputOf<typeof revokePersonalKey>, execution: Execution): Changed {
    return this.setStatus(member(execution), id, 'revoked', execution);
  }

  private add(key: KeyRow, execution: Execution): KeyView {
    const { readOnly, guards, expiresAt } = keyView(key);
    execution.target = key.id;
    execution.addDetail(describeChanges({}, { readOnly, guards, expiresAt }));
    execution.write(() => this.keys.add(key));
    return keyView(key);
  }

  private async setStatus(
    owner: KeyOwner,
    id: string,
    status: KeyRow['status'],
    execution: Execution,
  ): Changed {
    execution.target = id;
    const key = await this.keys.find(owner, id);
    if (!key) return notFound('key');
    execution.addDetail(describeChanges(key, { status }));
    if (key.status === 'revoked' && status !== 'revoked') {
      return new Refusal('wrong-state', 'This key is revoked, for good. Make a new one.');
    }
    execution.write(() => this.keys.setStatus(id, status));
    return keyView({ ...key, status });
  }
}

const member = ({ organizationId, memberId }: Execution): KeyOwner => ({
  organizationId,
  userId: memberId,
});

/** Under the lock that the connection's own commands take, so none slips past a revocation. */
async function lockOwner(connectionId: string, execution: Execution): Promise<KeyOwner | Refusal> {
  const stream = await execution.lockConnection(connectionId);
  if (stream instanceof Refusal) return stream;
  const { revoked, organizationId } = stream.state;
  return revoked ? revokedForGood() : { organizationId, connectionId };
}
