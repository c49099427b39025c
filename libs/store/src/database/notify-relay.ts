import { randomUUID } from 'node:crypto';
import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Relay, Wakeup } from './wakeups.js';

const CHANNEL = 'belay_wakeups';
/** Wake-ups that come within this time share a statement. */
const GATHER_MS = 25;
/** A connection that has fallen silent is noticed only by using it. */
const PING_MS = 3000;
const TIMEOUT_MS = 3000;
const RECONNECT_MS = 1000;

/**
 * Relays wake-ups by LISTEN and NOTIFY, on a connection of its own. They are sent after the commit
 * and not within it, because a transaction that notifies takes a lock that all such commits share.
 */
export class NotifyRelay implements Relay {
  private readonly sender = randomUUID();
  private readonly unsent = new Set<string>();
  private listener?: { heard: (wakeup: Wakeup) => void; missed: () => void };
  private socket?: Socket;
  private started = false;
  private closed = false;
  private onPrimary = true;
  private endWait?: () => void;

  /** @param primaryChanged called when the address stops leading to a primary, and when it does again */
  constructor(
    private readonly url: string,
    private readonly primaryChanged: () => void,
  ) {}

  send({ table, id = '' }: Wakeup): void {
    this.unsent.add(`${this.sender} ${table} ${id}`);
    this.stir();
  }

  listen(heard: (wakeup: Wakeup) => void, missed: () => void): void {
    this.listener = { heard, missed };
    this.stir();
  }

  close(): void {
    this.closed = true;
    this.socket?.destroy();
    this.endWait?.();
  }

  private stir(): void {
    if (!this.started) void this.run();
    this.started = true;
    this.endWait?.();
  }

  private async run(): Promise<void> {
    while (!this.closed) {
      const socket = (this.socket = new Socket());
      // An outage is reported by the work that it stops. Listeners poll until it is over.
      await this.serve(socket).catch(() => undefined);
      socket.destroy();
      if (this.closed) return;
      this.listener?.missed();
      await sleep(RECONNECT_MS, undefined, { ref: false });
    }
  }

  private async serve(socket: Socket): Promise<void> {
    const client = new pg.Client({
      connectionString: this.url,
      application_name: 'belay',
      stream: () => socket,
      connectionTimeoutMillis: TIMEOUT_MS,
      query_timeout: TIMEOUT_MS,
    });
    // The next query then fails, which ends this connection's turn.
    client.on('error', () => this.endWait?.());
    client.on('notification', ({ payload = '' }) => {
      const [sender, table = '', id] = payload.split(' ');
      if (sender !== this.sender) this.listener?.heard({ table, id: id || undefined });
    });
    await client.connect();

    let listening = false;
    while (!this.closed && (await this.isPrimary(client))) {
      if (this.listener && !listening) {
        await client.query(`LISTEN ${CHANNEL}`);
        listening = true;
        this.listener.missed();
      }
      if (this.unsent.size > 0) await this.flush(client);
      await sleep(GATHER_MS);
      if (this.unsent.size === 0 && listening === Boolean(this.listener)) await this.wait();
    }
  }

  /** This is also the ping. A primary that is made read-only still takes LISTEN and NOTIFY. */
  private async isPrimary(client: pg.Client): Promise<boolean> {
    const { rowCount } = await client.query(
      "SELECT WHERE current_setting('transaction_read_only') = 'off'",
    );
    const wasOnPrimary = this.onPrimary;
    this.onPrimary = rowCount === 1;
    if (this.onPrimary !== wasOnPrimary) this.primaryChanged();
    return this.onPrimary;
  }

  private async flush(client: pg.Client): Promise<void> {
    const payloads = [...this.unsent];
    this.unsent.clear();
    try {
      await client.query('SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload', [
        CHANNEL,
        payloads,
      ]);
    } catch (error) {
      for (const payload of payloads) this.unsent.add(payload);
      throw error;
    }
  }

  private wait(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, PING_MS).unref();
      this.endWait = () => {
        clearTimeout(timer);
        // Whoever has committed answers its caller first.
        setImmediate(resolve);
      };
    });
  }
}
