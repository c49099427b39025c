import { once } from 'node:events';
import { isIP } from 'node:net';
import type { RedisOptions as WorkerOptions } from 'bullmq';
import { Redis } from 'ioredis';

const REPORT_AGAIN_MS = 60_000;

/** What a primary answers once it has become a replica: in cluster mode, `MOVED`. */
export const isFromReplica = ({ message }: Error): boolean => /^(READONLY|MOVED) /.test(message);

interface SharedOptions {
  tls?: { servername?: string };
  retryStrategy(attempt: number): number;
  reconnectOnError(error: Error): boolean;
}

function sharedOptions(url: string): SharedOptions {
  const { protocol, hostname } = new URL(url);
  // ioredis sends no server name (SNI) unless it is given one, and an address may not be one.
  const servername = isIP(hostname.replace(/^\[|\]$/g, '')) ? undefined : hostname;
  return {
    tls: protocol === 'rediss:' ? { servername } : undefined,
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
    // A new connection follows the name to the new primary.
    reconnectOnError: isFromReplica,
  };
}

/** A client that fails at once while Redis is away, so that its user can do without. */
export async function connectRedis(url: string, onAway: (error: Error) => void): Promise<Redis> {
  let replicaReportedAt = -Infinity;
  const redis = new Redis(url, {
    ...sharedOptions(url),
    reconnectOnError(error) {
      if (!isFromReplica(error)) return false;
      // A replica takes each new connection, so that cannot count as the end of the outage.
      if (Date.now() - replicaReportedAt > REPORT_AGAIN_MS) {
        replicaReportedAt = Date.now();
        onAway(error);
      }
      return true;
    },
    // Calls that arrive together spend their budgets in one round trip.
    enableAutoPipelining: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 500,
    connectTimeout: 2000,
    // A server that hangs is dropped too, or every command would wait out its timeout.
    socketTimeout: 2000,
  });
  let reported = false;
  redis.on('ready', () => (reported = false));
  redis.on('error', (error: Error) => {
    if (!reported) onAway(error);
    reported = true;
  });
  // Redis may be away at the start as at any other time; `onAway` has been told.
  await once(redis, 'ready').catch(() => undefined);
  return redis;
}

/** A worker's connection waits for Redis for as long as it takes. */
export const workerConnection = (url: string): WorkerOptions => ({
  ...sharedOptions(url),
  url,
  maxRetriesPerRequest: null,
});
