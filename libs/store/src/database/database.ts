import { AsyncLocalStorage } from 'node:async_hooks';
import type { PgPool } from 'bullmq';
import sql, { raw } from 'sql-template-tag';
import type { DataSource, EntityManager, EntityTarget, ObjectLiteral, Repository } from 'typeorm';
import { explainLostStatement, type Statement } from './prepared.js';
import { type Relay, type Wakeup, Wakeups } from './wakeups.js';

interface Client {
  query<Row>(statement: Statement): Promise<{ rows: Row[] }>;
}

interface Transaction {
  manager: EntityManager;
  /** The answers that `write` has not waited for, in the order in which they were sent. */
  writes: Promise<unknown>[];
  /** Sent once it has committed. */
  wakeups: Wakeup[];
}

/** What a database on a server has, and the embedded one does not. */
interface Server {
  relay: Relay;
  /** Whether a statement may keep its name. Some poolers lose track of those. */
  prepares: boolean;
  /** `SET LOCAL`s. A pooler may give each transaction a session that lacks the connection's own. */
  settings: string;
}

/**
 * PostgreSQL, real or embedded. Whatever runs inside `transaction` joins it without being handed
 * anything, which also spares the embedded database's one session a deadlock.
 */
export class Database {
  readonly wakeups: Wakeups;
  /** Whether other processes may be using it too. The embedded database has only this one. */
  readonly isShared: boolean;
  private readonly open = new AsyncLocalStorage<Transaction>();

  constructor(
    readonly source: DataSource,
    /** For BullMQ's PostgreSQL backend. */
    readonly pool: PgPool,
    readonly close: () => Promise<void>,
    private readonly server?: Server,
  ) {
    this.wakeups = new Wakeups(server?.relay);
    this.isShared = server !== undefined;
  }

  /** That of the open transaction, if there is one. */
  get manager(): EntityManager {
    return this.open.getStore()?.manager ?? this.source.manager;
  }

  get inTransaction(): boolean {
    return this.open.getStore() !== undefined;
  }

  table<Row extends ObjectLiteral>(entity: EntityTarget<Row>): Repository<Row> {
    return this.manager.getRepository(entity);
  }

  async rows<Row>({ name, text, values }: Statement): Promise<Row[]> {
    const joined = this.open.getStore()?.manager.queryRunner;
    const runner = joined ?? this.source.createQueryRunner();
    try {
      // TypeORM's own `query` takes no name.
      const client = (await runner.connect()) as Client;
      if (runner.isReleased) throw new Error('The connection is lost, or its transaction is over');
      const statement = { name: this.server?.prepares ? name : undefined, text, values };
      return (await client.query<Row>(statement)).rows;
    } catch (error) {
      throw explainLostStatement(error);
    } finally {
      if (!joined) await runner.release();
    }
  }

  async row<Row>(query: Statement): Promise<Row | undefined> {
    return (await this.rows<Row>(query))[0];
  }

  async run(statement: Statement): Promise<void> {
    await this.rows(statement);
  }

  /**
   * In a transaction this waits for no answer, so that a command's writes take one trip together.
   * Later statements see what it wrote, and if it fails the transaction throws its error.
   */
  async write(statement: Statement): Promise<void> {
    const answer = this.run(statement);
    const transaction = this.open.getStore();
    if (!transaction) return answer;
    transaction.writes.push(answer);
    // It is thrown at the end, and must not count as unhandled until then.
    answer.catch(() => undefined);
  }

  async transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.inTransaction) return work();
    const wakeups: Wakeup[] = [];
    const result = await this.source.transaction((manager) => {
      const writes: Promise<unknown>[] = [];
      const run = async (): Promise<Result> => {
        if (this.server) await this.write(raw(this.server.settings));
        return work();
      };
      return this.open.run({ manager, writes, wakeups }, run).finally(() => Promise.all(writes));
    });
    for (const wakeup of wakeups) this.wakeups.send(wakeup);
    return result;
  }

  /** Wakes the work that follows this table, on every replica. In a transaction, once it commits. */
  announce(table: string, id?: string): void {
    const transaction = this.open.getStore();
    if (transaction) transaction.wakeups.push({ table, id });
    else this.wakeups.send({ table, id });
  }

  /** Excludes all others who ask for this name, until the transaction ends. */
  lock(name: string): Promise<void> {
    return this.run(sql`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
  }

  /** For the embedded database, which has neither autovacuum nor a checkpointer. */
  async vacuum(): Promise<void> {
    await this.run(sql`VACUUM (ANALYZE)`);
    await this.run(sql`CHECKPOINT`);
  }
}
