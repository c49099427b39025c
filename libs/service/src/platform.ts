import { connectRedis, Queues } from '#queue';
import { type Settings, StartupError } from '#settings';
import { exportTraces, Metrics } from '#telemetry';
import type { Lifetime } from './lifetime.js';
import type { Platform } from './service.js';

type Parts = Pick<Platform, 'settings' | 'log' | 'database'>;

/** Without Redis, BullMQ runs on PostgreSQL and budgets are kept in memory. */
export async function platformOf(
  name: string,
  parts: Parts,
  lifetime: Lifetime,
): Promise<Platform> {
  const { settings, log, database } = parts;
  const metrics = await startTelemetry(name, settings, lifetime);
  const url = settings.env.REDIS_URL;
  if (url === undefined)
    return { ...parts, metrics, queues: new Queues({ postgres: database.pool }) };

  const redis = await connectRedis(url, ({ message }) =>
    log.warn('Redis is away: carrying on without it', { error: message }),
  );
  lifetime.atEnd(() => redis.disconnect());
  metrics.gauge('belay_redis_up', 'Whether Redis is connected', () =>
    Number(redis.status === 'ready'),
  );
  return { ...parts, metrics, redis, queues: new Queues({ redis, url }) };
}

async function startTelemetry(
  name: string,
  { env }: Settings,
  lifetime: Lifetime,
): Promise<Metrics> {
  const { OTEL_EXPORTER_OTLP_ENDPOINT, BELAY_HOST: host, BELAY_METRICS_PORT: port } = env;
  if (OTEL_EXPORTER_OTLP_ENDPOINT) lifetime.own(await exportTraces(name));
  const metrics = new Metrics();
  if (port === undefined) return metrics;
  lifetime.own(
    await metrics.serve(host, port).catch((cause: NodeJS.ErrnoException) => {
      throw new StartupError(
        `BELAY_METRICS_PORT: cannot listen on ${host}:${port} (${cause.code})`,
        { cause },
      );
    }),
  );
  return metrics;
}
