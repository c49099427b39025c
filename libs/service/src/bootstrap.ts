import { setFlagsFromString } from 'node:v8';
import { type Environment, exitWithError, readSettings, type Service } from '#settings';
import { connectToServer, requireCurrentSchema } from '#store';
import { Log } from '#telemetry';
import { Lifetime, listen, stopRequested } from './lifetime.js';
import { platformOf } from './platform.js';
import type { Platform, ServiceApp } from './service.js';

export interface ServiceOptions {
  /** The settings that it cannot start without, besides `DATABASE_URL` and `REDIS_URL`. */
  needs: (keyof Environment)[];
  /**
   * It should import the service's code itself. Signals are handled by then, and the first process
   * of a container would ignore a SIGTERM that arrived while the code was still loading.
   */
  start(platform: Platform): Promise<ServiceApp>;
}

/** Runs one service on PostgreSQL and Redis until a signal stops it, and then ends the process. */
export async function bootstrap(service: Service, options: ServiceOptions): Promise<void> {
  await serve(service, options).catch(exitWithError);
  // A worker that was waiting for Redis to come back would keep the process alive.
  process.exit();
}

async function serve(service: Service, options: ServiceOptions): Promise<void> {
  const settings = readSettings();
  settings.demand('DATABASE_URL', 'REDIS_URL', ...options.needs);
  // On a large machine V8 lets a heap grow to four times what is live. NODE_OPTIONS cannot set this.
  setFlagsFromString('--heap-growing-percent=30');
  const log = Log.toStdout(settings.env.BELAY_LOG_LEVEL).with({ service });
  const stop = stopRequested(log);

  await Lifetime.run(async (lifetime) => {
    const url = settings.required('DATABASE_URL');
    const database = lifetime.own(await connectToServer(url, { briefStatements: true }));
    await requireCurrentSchema(database);
    const platform = await platformOf(`belay-${service}`, { settings, log, database }, lifetime);
    await listen(lifetime.own(await options.start(platform)), service, settings);
    log.info('Ready');
    await stop;
  });
}
