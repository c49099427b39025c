import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { Child, type Env, runBelay } from './child.js';
import type { Sql } from './harness.js';
import { freePort } from './ports.js';
import { times } from './wait.js';

/** With this set, tests run two replicas of each service on that server and on `redis-server`. */
export const SERVER = process.env.TEST_DATABASE_URL;
export const AS_SERVICES = SERVER !== undefined;

export interface Replica {
  service: 'up' | 'gateway' | 'operations' | 'notifier';
  port: number;
  env: Env;
}

export interface Shape {
  replicas: Replica[];
  /** What `belay admin` needs. */
  env: Env;
  redis?: RedisServer;
  /** In the embedded shape, only while Belay is stopped. */
  sql: Sql;
  close(): Promise<void>;
}

export interface ShapeOptions {
  /** PostgreSQL's address, or `null` for the embedded shape. */
  server?: string | null;
  replicas?: number;
  migrated?: boolean;
}

export const makeShape = (
  folder: string,
  { server = SERVER, replicas = 2, migrated = true }: ShapeOptions = {},
) => (server ? services(server, replicas, migrated) : embedded(folder, migrated));

async function embedded(folder: string, migrated: boolean): Promise<Shape> {
  const database = join(folder, 'database');
  if (migrated) cpSync(process.env.TEST_TEMPLATE!, database, { recursive: true });
  return {
    replicas: [{ service: 'up', port: await freePort(), env: {} }],
    env: {},
    async sql(text, values) {
      const session = await PGlite.create(database);
      return (await session.query(text, values).finally(() => session.close())).rows;
    },
    close: async () => {},
  };
}

export async function query(url: string, text: string, values?: unknown[]) {
  // A lost connection fails the query. With no listener it would also end the process.
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** An empty database on that PostgreSQL, and a Redis of its own. */
export async function startServers(server: string) {
  const name = `belay_${randomBytes(6).toString('hex')}`;
  await query(server, `CREATE DATABASE ${name}`);
  const redis = new RedisServer(await freePort());
  await redis.start();
  return {
    env: { DATABASE_URL: new URL(name, server).href, REDIS_URL: redis.url },
    redis,
    close: async () => {
      await redis.stop();
      await query(server, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}

async function services(server: string, count: number, migrated: boolean): Promise<Shape> {
  const { env, redis, close } = await startServers(server);
  const migration = migrated && (await runBelay(['admin', 'migrate'], env));
  if (migration && migration.code !== 0) throw new Error(migration.output);

  // Each service gets only the keys that it should hold.
  const secret = () => randomBytes(32).toString('base64');
  const token = { BELAY_SERVICE_TOKEN: secret() };
  const integrations = { BELAY_INTEGRATIONS_KEY: secret() };
  const apps = { BELAY_ENCRYPTION_KEY: secret(), BELAY_PROCESS_RUNTIME: 'true' };
  const addresses = await times(count, async () => `127.0.0.1:${await freePort()}`);
  const replicas: Replica[] = [];
  for (const address of addresses) {
    replicas.push(
      {
        service: 'gateway',
        port: await freePort(),
        env: { ...token, ...integrations, BELAY_OPERATIONS_ADDRESS: addresses.join() },
      },
      {
        service: 'operations',
        port: await freePort(),
        env: { ...token, ...apps, BELAY_OPERATIONS_ADDRESS: address },
      },
      { service: 'notifier', port: await freePort(), env: integrations },
    );
  }
  return {
    replicas,
    env,
    redis,
    sql: (text, values) => query(env.DATABASE_URL, text, values),
    close,
  };
}

export class RedisServer {
  private child?: Child;

  constructor(
    readonly port: number,
    private readonly options: string[] = [],
  ) {}

  get url() {
    return `redis://127.0.0.1:${this.port}`;
  }

  async start() {
    const options = ['--bind', '127.0.0.1', '--port', String(this.port), '--save', ''];
    const child = new Child(['redis-server', ...options, ...this.options], {});
    this.child = child;
    await child.says(/Ready to accept connections/);
  }

  async stop() {
    await this.child?.end('SIGKILL');
  }
}
