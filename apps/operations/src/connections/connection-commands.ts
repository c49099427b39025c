import { Injectable } from '@nestjs/common';
import {
  createConnection,
  DEFAULT_LIMITS,
  type Grant,
  type InputOf,
  liftFreeze,
  newNameRefusal,
  Refusal,
  resumeConnection,
  revokeConnection,
  type StatusCommand,
  suspendConnection,
  updateConnection,
} from '#contracts';
import {
  decideStatusChange,
  describeChanges,
  memberSuspended,
  revokedForGood,
  scopeRefusal,
  type StatusChange,
} from '#domain';
import { CONNECTIONS, Connections, Keys, newId, newKey, Users } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';
import { PlanEndings } from '../plans/plan-endings.js';

type ById = InputOf<StatusCommand>;
type Changed = Answer<StatusCommand>;

@Injectable()
export class ConnectionCommands {
  constructor(
    private readonly keys: Keys,
    private readonly connections: Connections,
    private readonly users: Users,
    private readonly plans: PlanEndings,
  ) {}

  @Command(createConnection)
  async create(
    { minted, ...input }: InputOf<typeof createConnection>,
    execution: Execution,
  ): Answer<typeof createConnection> {
    const misleading = newNameRefusal(input.name);
    if (misleading) return misleading;
    const { organizationId, memberId: createdBy } = execution;
    execution.addDetail(describeChanges({}, input));
    const refusal =
      scopeRefusal(input.role, input.oauth) ??
      (await this.grantRefusal(organizationId, input.grant));
    if (refusal) return refusal;

    const connectionId = newId('con');
    const limits = { ...DEFAULT_LIMITS, ...input.limits };
    execution.append(execution.open(CONNECTIONS, connectionId), [
      { type: 'connection.created', ...input, connectionId, organizationId, limits, createdBy },
    ]);
    const key = newKey({ organizationId, connectionId }, minted, {
      readOnly: false,
      name: input.oauth && 'OAuth',
    });
    execution.write(() => this.keys.add(key));
    return { id: connectionId, keyId: key.id };
  }

  @Command(updateConnection)
  async update(
    { id, ...changes }: InputOf<typeof updateConnection>,
    execution: Execution,
  ): Changed {
    const stream = await execution.lockConnection(id);
    if (stream instanceof Refusal) return stream;
    const { revoked, grant, oauth, organizationId } = stream.state;
    execution.addDetail(describeChanges(stream.state, changes));
    if (revoked) return revokedForGood();
    const refusal =
      newNameRefusal(changes.name, stream.state.name) ??
      (changes.role && scopeRefusal(changes.role, oauth)) ??
      (changes.grant && (await this.grantRefusal(organizationId, changes.grant, grant)));
    if (refusal) return refusal;

    const limits = changes.limits && { ...stream.state.limits, ...changes.limits };
    execution.append(stream, [{ type: 'connection.updated', ...changes, limits }]);
    return { id };
  }

  @Command(suspendConnection)
  suspend({ id }: ById, execution: Execution): Changed {
    return changeStatus(id, 'suspend', execution);
  }

  @Command(resumeConnection)
  async resume({ id }: ById, execution: Execution): Changed {
    const stream = await execution.lockConnection(id);
    if (stream instanceof Refusal) return stream;
    const { suspension } = await this.users.get(stream.state.createdBy);
    if (suspension && !stream.state.revoked) {
      return new Refusal('wrong-state', memberSuspended(suspension).message);
    }
    return changeStatus(id, 'resume', execution);
  }

  @Command(revokeConnection)
  async revoke({ id }: ById, execution: Execution): Changed {
    const revoked = await changeStatus(id, 'revoke', execution);
    if (!(revoked instanceof Refusal)) await this.plans.dismissAllOf(execution, [id]);
    return revoked;
  }

  @Command(liftFreeze)
  liftFreeze({ id }: ById, execution: Execution): Changed {
    return changeStatus(id, 'lift-freeze', execution);
  }

  /** What was granted and has since been deleted may stay: it must not block other edits. */
  private async grantRefusal(
    organizationId: string,
    grant: Grant,
    before?: Grant,
  ): Promise<Refusal | undefined> {
    const unknown = await this.connections.unknownIds(organizationId, grant);
    const granted = before ? Object.values(before).flat() : [];
    const added = unknown.filter((id) => !granted.includes(id));
    if (added.length === 0) return undefined;
    return new Refusal('invalid-arguments', `grant: there is no such id: ${added.join(', ')}.`);
  }
}

async function changeStatus(id: string, change: StatusChange, execution: Execution): Changed {
  const stream = await execution.lockConnection(id);
  if (stream instanceof Refusal) return stream;
  const events = decideStatusChange(stream.state, change);
  if (events instanceof Refusal) return events;
  execution.append(stream, events);
  return { id };
}
