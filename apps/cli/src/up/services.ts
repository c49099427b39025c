import type { Lifetime, Platform, ServiceApp } from '#service';
import { Settings } from '#settings';
import type { OperationsOptions } from '../../../operations/src/options.js';
import { withoutWarnings } from './log.js';

/** Starts the three services in this process. The gateway does not listen yet. */
export async function startServices(
  platform: Platform,
  lifetime: Lifetime,
  { runtimes }: Pick<OperationsOptions, 'runtimes'> = {},
): Promise<{ gateway: ServiceApp; operations: ServiceApp; connected: Settings }> {
  const [{ startOperations }, { startNotifier }, { startGateway }] = await withoutWarnings(() =>
    Promise.all([
      import('../../../operations/src/index.js'),
      import('../../../notifier/src/index.js'),
      import('../../../gateway/src/index.js'),
    ]),
  );
  const as = (service: string): Platform => ({ ...platform, log: platform.log.with({ service }) });

  // First, so that a wrong key stops the start before any app is resumed.
  lifetime.own(await startNotifier(as('notifier')));
  const operations = await startOperations(as('operations'), {
    stopsAppsAtShutdown: true,
    runtimes,
  });
  lifetime.own(operations.app);

  const { BELAY_ENCRYPTION_KEY: _onlyForOperations, ...env } = platform.settings.env;
  const [{ host }] = platform.settings.required('BELAY_OPERATIONS_ADDRESS');
  const connected = new Settings({
    ...env,
    BELAY_OPERATIONS_ADDRESS: [{ host, port: operations.port }],
  });
  const gateway = lifetime.own(await startGateway({ ...as('gateway'), settings: connected }));
  return { gateway, operations: operations.app, connected };
}
