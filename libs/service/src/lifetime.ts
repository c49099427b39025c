import { DEFAULT_PORTS, type Service, type Settings, StartupError } from '#settings';
import type { Log } from '#telemetry';
import type { ServiceApp } from './service.js';

/** Longer than a call that waits for a job, and than an app's time to stop. */
const SHUTDOWN_MS = 45_000;

/** Holds all that a command has started, and closes it, last first, however the command ends. */
export class Lifetime {
  private readonly closers: (() => unknown)[] = [];

  static async run<Result>(work: (lifetime: Lifetime) => Promise<Result>): Promise<Result> {
    const lifetime = new Lifetime();
    try {
      return await work(lifetime);
    } finally {
      await lifetime.close();
    }
  }

  atEnd(close: () => unknown): void {
    this.closers.unshift(close);
  }

  own<Thing extends { close(): unknown }>(thing: Thing): Thing {
    this.atEnd(() => thing.close());
    return thing;
  }

  async close(): Promise<void> {
    const giveUp = setTimeout(() => process.exit(1), SHUTDOWN_MS).unref();
    for (const close of this.closers.splice(0)) {
      try {
        await close();
      } catch (error) {
        console.error(error);
        process.exitCode = 1;
      }
    }
    clearTimeout(giveUp);
  }
}

/** Resolves at the first request to stop. Later ones are ignored: npm passes on a second Ctrl-C. */
export function stopRequested(log: Log): Promise<void> {
  return new Promise<string>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  }).then((signal) => log.info('Shutting down', { signal }));
}

export async function listen(app: ServiceApp, service: Service, { env }: Settings): Promise<void> {
  const { BELAY_HOST: host, BELAY_PORT: port = DEFAULT_PORTS[service] } = env;
  await app.listen(port, host).catch((cause: NodeJS.ErrnoException) => {
    throw new StartupError(
      `BELAY_HOST, BELAY_PORT: cannot listen on ${host}:${port} (${cause.code})`,
      { cause },
    );
  });
  // A server that is closing hangs up only on the connections that are idle at that moment. One
  // whose answer ends later would be kept alive for longer than a shutdown may take.
  const server = app.getHttpServer();
  const hangUp = setInterval(() => server.listening || server.closeIdleConnections(), 500).unref();
  server.once('close', () => clearInterval(hangUp));
}
