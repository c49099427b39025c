import { Injectable } from '@nestjs/common';
import { type Call, Refusal } from '#contracts';
import { Vault } from '#secrets';
import { CommittedCalls, type Idempotent } from '#store';

export interface Sent {
  call: Call;
  name: string;
  input: unknown;
}

/** People's calls repeat only by `Idempotency-Key`, which is each member's own. */
@Injectable()
export class Idempotency {
  constructor(
    private readonly calls: CommittedCalls,
    private readonly vault: Vault,
  ) {}

  /** What the first call with this key was answered, if there was one. */
  async earlier(sent: Sent): Promise<object | Refusal | undefined> {
    const key = keyOf(sent.call);
    if (key === undefined) return undefined;
    const first = await this.calls.claimKey(sent.call.caller.organizationId, key);
    if (!first) return undefined;
    if (first.fingerprint === this.fingerprint(sent)) {
      const answer = this.open(first);
      // Not every operation's output has that field, and some take no other.
      return 'repeat' in answer ? { ...answer, repeat: true } : answer;
    }
    return new Refusal(
      'idempotency-conflict',
      'That Idempotency-Key was used for another request.',
    );
  }

  commit(sent: Sent, answer: unknown): Promise<void> {
    const { id, caller } = sent.call;
    const key = keyOf(sent.call);
    if (key === undefined) return this.calls.add(caller.organizationId, id);
    // Every answer is sealed, so that one which holds a secret need not say so.
    const sealed = this.vault.seal(JSON.stringify(answer), ['answer', key]);
    const kept = { key, fingerprint: this.fingerprint(sent), answer: sealed };
    return this.calls.add(caller.organizationId, id, kept);
  }

  private open({ key, answer }: Idempotent): object {
    if (typeof answer !== 'string') return answer;
    return JSON.parse(this.vault.open(answer, ['answer', key])) as object;
  }

  private fingerprint({ name, input }: Sent): string {
    return this.vault.sign([name, input]);
  }
}

const keyOf = ({ caller, idempotencyKey }: Call): string | undefined =>
  caller.type === 'member' && idempotencyKey ? `${caller.userId}:${idempotencyKey}` : undefined;
