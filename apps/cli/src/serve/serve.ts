import { setFlagsFromString } from 'node:v8';
import type { Platform, ServiceApp } from '#service';
import type { Environment, Service, Settings } from '#settings';
import { connectToServer, Organizations, requireCurrentSchema } from '#store';
import { Log } from '#telemetry';
import { createFirstOwner } from '../first-owner.js';
import { Lifetime, listen, stopRequested } from '../lifetime.js';
import { platformOf } from '../platform.js';

const CHANNEL = ['BELAY_SERVICE_TOKEN', 'BELAY_OPERATIONS_ADDRESS'] as const;

const SERVICES: Record<
  Service,
  { needs: (keyof Environment)[]; start(platform: Platform): Promise<ServiceApp> }
> = {
  gateway: {
    needs: ['BELAY_INTEGRATIONS_KEY', ...CHANNEL],
    async start(platform) {
      const { startGateway } = await import('../../../gateway/src/index.js');
      const app = await startGateway(platform);
      const owner = await createFirstOwner(app.get(Organizations), platform.settings);
      if (owner?.password)
        console.error(`Sign in as ${owner.email} with the password ${owner.password}`);
      return app;
    },
  },
  operations: {
    needs: ['BELAY_ENCRYPTION_KEY', ...CHANNEL],
    async start(platform) {
      const { startOperations } = await import('../../../operations/src/index.js');
      return (await startOperations(platform)).app;
    },
  },
  notifier: {
    needs: ['BELAY_INTEGRATIONS_KEY'],
    async start(platform) {
      const { startNotifier } = await import('../../../notifier/src/index.js');
      return startNotifier(platform);
    },
  },
};

export async function serve(service: Service, settings: Settings): Promise<void> {
  settings.demand('DATABASE_URL', 'REDIS_URL', ...SERVICES[service].needs);
  // On a large machine V8 lets a heap grow to four times what is live. NODE_OPTIONS cannot set this.
  setFlagsFromString('--heap-growing-percent=30');
  const log = Log.toStdout(settings.env.BELAY_LOG_LEVEL).with({ service });
  const stop = stopRequested(log);

  await Lifetime.run(async (lifetime) => {
    const url = settings.required('DATABASE_URL');
    const database = lifetime.own(await connectToServer(url, { briefStatements: true }));
    await requireCurrentSchema(database);
    const platform = await platformOf(`belay-${service}`, { settings, log, database }, lifetime);
    await listen(lifetime.own(await SERVICES[service].start(platform)), service, settings);
    log.info('Ready');
    await stop;
  });
  // A worker that was waiting for Redis to come back would keep the process alive.
  process.exit();
}
