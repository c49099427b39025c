import pg from 'pg';
import { StartupError } from '#settings';
import { describeError } from '#telemetry';
import { dataSourceOver } from './data-source.js';
import { Database } from './database.js';
import { Failover } from './failover.js';
import { findSchema } from './find-schema.js';
import { NotifyRelay } from './notify-relay.js';

interface Options {
  /** BullMQ keeps its tasks here too, and needs its schema on the search path. */
  withQueue?: boolean;
  /** No statement runs long, as a migration may. So a connection that stays silent is given up. */
  briefStatements?: boolean;
}

/** A replica that hangs in the middle of a command must not keep its locks. */
const IDLE_IN_TRANSACTION_MS = 15_000;
/** Longer than a replica that hangs can keep a lock. */
const SILENCE_MS = 20_000;

export function connectToServer(url: string, options: Options): Promise<Database> {
  return connect(url, options).catch((cause: unknown) => {
    if (cause instanceof StartupError) throw cause;
    throw new StartupError(`DATABASE_URL: cannot connect (${describeError(cause)})`, { cause });
  });
}

async function connect(url: string, { withQueue, briefStatements }: Options): Promise<Database> {
  const prepares = mayPrepare(url);
  // No setting is sent as a startup parameter: PgBouncer refuses those that it does not track.
  const config: pg.PoolConfig = {
    connectionString: url,
    application_name: 'belay',
    // For `Database.write`, and so that a timeout closes its connection.
    pipeline: true,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // Keep-alive does not cover data that was sent: the kernel would resend it for a quarter of an hour.
    query_timeout: briefStatements ? SILENCE_MS : undefined,
    connectionTimeoutMillis: 10_000,
  };
  const schema = await onOwnConnection(config, findSchema);
  const settings = [
    `search_path = ${pg.escapeIdentifier(schema)}${withQueue ? ', bullmq' : ''}`,
    `idle_in_transaction_session_timeout = ${IDLE_IN_TRANSACTION_MS}`,
    // It takes far longer than any query here, and would be done anew for each run of a kept plan.
    'jit = off',
  ];
  const setAll = (scope: 'SESSION' | 'LOCAL'): string =>
    settings.map((setting) => `SET ${scope} ${setting}`).join('; ');

  const failover = new Failover();
  const pool = new pg.Pool({
    ...config,
    max: 10,
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, whatever its type says
    onConnect: (client) => client.query(setAll('SESSION')),
  });
  pool.on('connect', (client) => failover.watch(client));
  const source = await dataSourceOver(pool, schema);
  const relay = new NotifyRelay(url, () => failover.discardAll());
  const close = (): Promise<void> => {
    relay.close();
    return source.destroy();
  };
  return new Database(source, pool, close, { relay, prepares, settings: setAll('LOCAL') });
}

async function onOwnConnection<Result>(
  config: pg.ClientConfig,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  // The query under way fails with the same error.
  const client = new pg.Client(config).on('error', () => undefined);
  await client.connect();
  return work(client).finally(() => client.end());
}

function mayPrepare(url: string): boolean {
  const value = new URLSearchParams(url.split('?')[1]).get('prepared_statements') ?? 'true';
  if (value === 'true' || value === 'false') return value === 'true';
  throw new StartupError('DATABASE_URL: prepared_statements must be true or false');
}
