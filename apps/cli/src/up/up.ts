import { Loop } from '#queue';
import { randomToken } from '#secrets';
import {
  createFirstOwner,
  Lifetime,
  listen,
  type NewOwner,
  type Platform,
  platformOf,
  type ServiceApp,
  stopRequested,
} from '#service';
import { type Settings, StartupError } from '#settings';
import { migrate, migrateQueue, Organizations } from '#store';
import { serveAdminSocket } from '../admin/admin-socket.js';
import { executeAdminTask, AdminTask } from '../admin/admin-tasks.js';
import { openDatabase, withGeneratedKeys } from '../data-folder.js';
import { openLog } from './log.js';
import { reachCluster } from './namespaces.js';
import { startServices } from './services.js';
import { invitation, opening } from './welcome.js';

const VACUUM_MS = 5 * 60_000;

export interface UpOptions {
  demo?: boolean;
  namespace?: string[];
  context?: string;
}

export async function up(given: Settings, { demo, namespace, context }: UpOptions): Promise<void> {
  if (context !== undefined && !namespace) throw new StartupError('--context: needs --namespace');
  const cluster = namespace && (await reachCluster(given, { namespace, context }));
  // `npm start` always says --demo, so --namespace takes its place.
  const wanted = cluster ?? (demo ? 'demo' : undefined);
  const { log, file } = openLog(given, wanted !== undefined);
  const stop = stopRequested(log);

  await Lifetime.run(async (lifetime) => {
    const database = await openDatabase(given, lifetime);
    const settings = withGeneratedKeys(given).withDefaults({
      KUBECONFIG: cluster?.kubeconfig,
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
    const owner = await listenWithOwner(gateway, settings);
    const head = opening(connected, owner, file);
    try {
      const rest = (owner ?? wanted) && (await invitation(gateway, connected, wanted));
      console.log(rest ? `${head}\n${rest}\n` : `${head}\n`);
    } catch (error) {
      // The password is shown only once.
      if (owner) console.log(`${head}\n`);
      throw error;
    }
    await stop;
  });
  // A worker that was waiting for Redis to come back would keep the process alive.
  process.exit();
}

/**
 * The port is taken first, since a start that failed there later would lose the generated password.
 * Requests wait for the owner, so that whoever finds Belay ready can sign in.
 */
async function listenWithOwner(
  gateway: ServiceApp,
  settings: Settings,
): Promise<NewOwner | undefined> {
  gateway
    .getHttpAdapter()
    .getInstance()
    .addHook('onRequest', async () => {
      await owner;
    });
  const owner = listen(gateway, 'gateway', settings).then(() =>
    createFirstOwner(gateway.get(Organizations), settings),
  );
  return owner;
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
