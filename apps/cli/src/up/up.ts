import { Loop } from '#queue';
import { randomToken } from '#secrets';
import {
  createFirstOwner,
  Lifetime,
  listen,
  type Platform,
  platformOf,
  type ServiceApp,
  stopRequested,
} from '#service';
import { Settings } from '#settings';
import { migrate, migrateQueue, Organizations } from '#store';
import { Log } from '#telemetry';
import { serveAdminSocket } from '../admin/admin-socket.js';
import { executeAdminTask, AdminTask } from '../admin/admin-tasks.js';
import { openDatabase, withGeneratedKeys } from '../data-folder.js';
import { welcome } from './welcome.js';

const VACUUM_MS = 5 * 60_000;

export async function up(given: Settings, { demo }: { demo: boolean }): Promise<void> {
  const log = Log.toStdout(given.env.BELAY_LOG_LEVEL);
  const stop = stopRequested(log);

  await Lifetime.run(async (lifetime) => {
    const database = await openDatabase(given, lifetime);
    const settings = withGeneratedKeys(given).withDefaults({
      BELAY_PROCESS_RUNTIME: true,
      BELAY_SERVICE_TOKEN: randomToken(),
      BELAY_OPERATIONS_ADDRESS: [{ host: '127.0.0.1', port: 0 }],
    });
    await migrate(database);
    if (!settings.env.REDIS_URL) await migrateQueue(database);
    if (!settings.env.DATABASE_URL)
      await maintainEmbeddedDatabase({ settings, log, database }, lifetime);

    const { gateway, connected } = await startAll(
      await platformOf('belay', { settings, log, database }, lifetime),
      lifetime,
    );
    // Before the owner is made: a start that fails here would lose the generated password.
    await listen(gateway, 'gateway', settings);
    const owner = await createFirstOwner(gateway.get(Organizations), settings);
    console.log(await welcome(gateway, connected, owner, demo));
    await stop;
  });
  // A worker that was waiting for Redis to come back would keep the process alive.
  process.exit();
}

async function startAll(
  platform: Platform,
  lifetime: Lifetime,
): Promise<{ gateway: ServiceApp; connected: Settings }> {
  const [{ startOperations }, { startNotifier }, { startGateway }] = await Promise.all([
    import('../../../operations/src/index.js'),
    import('../../../notifier/src/index.js'),
    import('../../../gateway/src/index.js'),
  ]);
  const as = (service: string): Platform => ({ ...platform, log: platform.log.with({ service }) });

  // First, so that a wrong key stops the start before any app is resumed.
  lifetime.own(await startNotifier(as('notifier')));
  const operations = await startOperations(as('operations'), { stopsAppsAtShutdown: true });
  lifetime.own(operations.app);

  const { BELAY_ENCRYPTION_KEY: _onlyForOperations, ...env } = platform.settings.env;
  const [{ host }] = platform.settings.required('BELAY_OPERATIONS_ADDRESS');
  const connected = new Settings({
    ...env,
    BELAY_OPERATIONS_ADDRESS: [{ host, port: operations.port }],
  });
  const gateway = lifetime.own(await startGateway({ ...as('gateway'), settings: connected }));
  return { gateway, connected };
}

async function maintainEmbeddedDatabase(
  { settings, log, database }: Pick<Platform, 'settings' | 'log' | 'database'>,
  lifetime: Lifetime,
): Promise<void> {
  const loop = new Loop(
    VACUUM_MS,
    () => database.vacuum(),
    (error) => log.error('Vacuuming failed', error),
  );
  loop.start();
  lifetime.atEnd(() => loop.stop());

  await serveAdminSocket(settings.env.BELAY_DATA_DIR, (task) =>
    executeAdminTask(database, AdminTask.parse(task)),
  ).then(
    (server) => lifetime.own(server),
    // A socket's path has a short limit, which is no reason not to run.
    (error) => log.error('`belay admin` will need Belay to be stopped', error),
  );
}
