import type { Socket } from 'node:net';
import { ClientTCP } from '@nestjs/microservices';
import { firstValueFrom } from 'rxjs';
import type { z } from 'zod';
import { type Call, type Operation, type OutputOf, Refusal } from '#contracts';
import type { Settings } from '#settings';
import { currentTrace } from '#telemetry';
import { type Auditing, type Envelope, mutualTls, PATTERN, type Reply, tune } from './wire.js';

/** Behind one address there may be several replicas, and each connection reaches only one. */
const CONNECTIONS_PER_ADDRESS = 4;

export interface Sent<Answer> extends Auditing {
  result: Answer | Refusal;
}

export class RpcClient {
  private readonly pool: ClientTCP[];
  private readonly token: string;
  private turn = 0;

  constructor(settings: Settings) {
    this.token = settings.required('BELAY_SERVICE_TOKEN');
    const addresses = settings.required('BELAY_OPERATIONS_ADDRESS');
    const tlsOptions = mutualTls(settings);
    this.pool = Array.from({ length: CONNECTIONS_PER_ADDRESS }).flatMap(() =>
      addresses.map((address) => new ClientTCP({ ...address, tlsOptions })),
    );
  }

  /** Sends once and never again: a command whose answer was lost may have committed. */
  async send<O extends Operation>(
    call: Call,
    { name }: O,
    input: z.input<O['input']>,
  ): Promise<Sent<OutputOf<O>>> {
    const client = await this.connected();
    const envelope: Envelope = { token: this.token, name, call, input, trace: currentTrace() };
    const reply = await firstValueFrom(client.send<Reply>(PATTERN, envelope));
    if ('error' in reply) throw new Error(`Operations failed: ${reply.error}`);
    const { audited, tried } = reply;
    // Operations checked the answer against this same declaration.
    if ('answer' in reply) return { result: reply.answer as OutputOf<O>, audited };
    const { reason, message, details } = reply.refusal;
    return { result: new Refusal(reason, message, details), audited, tried };
  }

  close(): void {
    for (const client of this.pool) client.close();
  }

  /** Moving on from a connection that cannot be opened is safe: nothing was sent on it. */
  private async connected(): Promise<ClientTCP> {
    const first = this.turn++ % this.pool.length;
    let cause: unknown;
    for (const client of [...this.pool.slice(first), ...this.pool.slice(0, first)]) {
      try {
        await client.connect();
        tune(client.unwrap<Socket>());
        return client;
      } catch (error) {
        cause = error;
      }
    }
    throw new Error('No replica of operations can be reached at BELAY_OPERATIONS_ADDRESS', {
      cause,
    });
  }
}
