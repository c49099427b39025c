import pg from 'pg';
import { StartupError } from '#settings';
import { dataSourceOver } from './data-source.js';
import { Database } from './database.js';
import { NotifyRelay } from './notify-relay.js';

interface Options {
  /** BullMQ keeps its tasks here too, and needs its schema on the search path. */
  withQueue?: boolean;
  /** No statement runs long, as a migration may. So a connection that stays silent is given up. */
  briefStatements?: boolean;
}

/** Longer than a replica that hangs can keep a lock. */
const SILENCE_MS = 20_000;

export async function connectToServer(
  url: string,
  { withQueue, briefStatements }: Options,
): Promise<Database> {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'belay',
    max: 10,
    // For `Database.write`, and so that a timeout closes its connection.
    pipeline: true,
    options: withQueue ? '-c search_path=public,bullmq' : undefined,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // Keep-alive does not cover data that was sent: the kernel would resend it for a quarter of an hour.
    query_timeout: briefStatements ? SILENCE_MS : undefined,
    connectionTimeoutMillis: 10_000,
    // A replica that hangs in the middle of a command must not keep its locks.
    idle_in_transaction_session_timeout: 15_000,
    // It takes far longer than any query here, and would be done anew for each run of a kept plan.
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, whatever its type says
    onConnect: (client) => client.query('SET jit = off'),
  });
  try {
    const source = await dataSourceOver(pool);
    const relay = new NotifyRelay(url);
    const close = (): Promise<void> => {
      relay.close();
      return source.destroy();
    };
    return new Database(source, pool, close, relay);
  } catch (cause) {
    const why = cause instanceof Error ? cause.message || cause.name : String(cause);
    throw new StartupError(`DATABASE_URL: cannot connect (${why})`, { cause });
  }
}
