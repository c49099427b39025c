import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { PGlite } from '@electric-sql/pglite';
import { Mutex } from 'async-mutex';
import type { PgPool, PgPoolClient, PgQueryResult } from 'bullmq';
import pg from 'pg';
import type { Statement } from './prepared.js';

const INT8_ARRAY = 1016;

/** pg's own parsers, so that a row is the same whichever database it came from. */
const parsers = Object.fromEntries(
  [...Object.values(pg.types.builtins), INT8_ARRAY].map((type) => [
    type,
    pg.types.getTypeParser(type) as (text: string) => unknown,
  ]),
);

/** Takes its turn at the one session for each query, and keeps it while in a transaction. */
class EmbeddedClient extends EventEmitter implements PgPoolClient {
  private readonly ownQueries = new Mutex();
  private endTurn?: () => void;

  constructor(
    private readonly session: PGlite,
    private readonly turns: Mutex,
    readonly release: () => void,
  ) {
    super();
  }

  query<Row>(
    query: string | Statement,
    given: readonly unknown[] = [],
  ): Promise<PgQueryResult<Row>> {
    const { text, values } = typeof query === 'string' ? { text: query, values: given } : query;
    return this.ownQueries.runExclusive(async () => {
      // PGlite answers without leaving the event loop, so a run of queries would starve all else.
      this.endTurn ??= await setImmediate().then(() => this.turns.acquire());
      try {
        // As in pg, only a query without values may hold several statements.
        const result =
          values.length > 0
            ? await this.session.query(text, [...values], { parsers })
            : (await this.session.exec(text, { parsers })).at(-1);
        const { rows = [], rowCount = null, command } = result ?? {};
        return { rows: rows as Row[], rowCount, command };
      } finally {
        if (!this.session.isInTransaction()) {
          this.endTurn();
          this.endTurn = undefined;
        }
      }
    });
  }
}

type Connected = (error: null, client: PgPoolClient, release: () => void) => void;

/** As much of `pg.Pool` as TypeORM (by callbacks) and BullMQ (by promises) use. */
export class EmbeddedPool extends EventEmitter implements PgPool {
  private readonly turns = new Mutex();
  private readonly clients = new Set<EmbeddedClient>();

  constructor(private readonly session: PGlite) {
    super();
    session.onNotification((channel, payload) => {
      for (const client of this.clients) client.emit('notification', { channel, payload });
    });
  }

  connect(connected?: Connected): Promise<PgPoolClient> {
    const release = (): void => void this.clients.delete(client);
    const client = new EmbeddedClient(this.session, this.turns, release);
    this.clients.add(client);
    connected?.(null, client, release);
    return Promise.resolve(client);
  }

  async query<Row>(text: string, values?: readonly unknown[]): Promise<PgQueryResult<Row>> {
    const client = await this.connect();
    return client.query<Row>(text, values).finally(() => client.release());
  }

  async end(ended?: () => void): Promise<void> {
    await this.turns.runExclusive(() => this.session.close());
    ended?.();
  }
}
