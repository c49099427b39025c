import { Loop } from '#queue';
import { randomToken } from '#secrets';
import {
  createFirstOwner,
  Lifetime,
  listen,
  type Platform,
  platformOf,
  stopRequested,
} from '#service';
import type { Settings } from '#settings';
import { migrate, migrateQueue, Organizations } from '#store';
import { Log } from '#telemetry';
import { serveAdminSocket } from '../admin/admin-socket.js';
import { executeAdminTask, AdminTask } from '../admin/admin-tasks.js';
import { openDatabase, withGeneratedKeys } from '../data-folder.js';
import { startServices } from './services.js';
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

    const { gateway, connected } = await startServices(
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
