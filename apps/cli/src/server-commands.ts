import { resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import { readSettings, type Service } from '#settings';
import type { AdminTask } from './admin/admin-tasks.js';
import type { KeyName } from './admin/rotate-key.js';
import type { UpOptions } from './up/up.js';

/** Importing a service's `main.ts` runs it, so `belay serve` and `nest start` cannot differ. */
const SERVICES: Record<Service, () => Promise<unknown>> = {
  gateway: () => import('../../gateway/src/main.js'),
  operations: () => import('../../operations/src/main.js'),
  notifier: () => import('../../notifier/src/main.js'),
};

export function addServerCommands(belay: Command): void {
  belay.commandsGroup('On the server:');

  belay
    .command('up')
    .description('run all of Belay in this process')
    .option('--demo', 'add sample apps, one of them broken, and an agent to mend it')
    .option(
      '-n, --namespace <name>',
      'adopt its workloads by your own kubeconfig, in place of the demo; may be repeated',
      (name: string, earlier?: string[]) => [...(earlier ?? []), name],
    )
    .option('--context <name>', 'of the kubeconfig (default: the current one)')
    .action(async (options: UpOptions) => (await import('./up/up.js')).up(readSettings(), options));

  belay
    .command('serve')
    .description('run one service, on PostgreSQL and Redis')
    .addArgument(new Argument('<service>').choices(Object.keys(SERVICES)))
    .action(async (service: Service) => {
      await SERVICES[service]();
    });

  const admin = belay.command('admin').description("look after Belay's database");
  const load = (): Promise<typeof import('./admin/admin.js')> => import('./admin/admin.js');
  const run = async (task: AdminTask): Promise<void> =>
    (await import('./admin/admin-tasks.js')).runAdminTask(readSettings(), task);

  admin
    .command('migrate')
    .description('bring the database up to date')
    .action(async () => (await load()).runMigrations(readSettings()));

  admin
    .command('rebuild-views')
    .description('make every view again from the events')
    .action(async () => (await load()).runRebuild(readSettings()));

  admin
    .command('create-org')
    .description('add an organization and its owner')
    .requiredOption('--name <name>')
    .requiredOption('--owner <email>')
    .action(async (options: { name: string; owner: string }) =>
      (await load()).createOrganization(readSettings(), options),
    );

  admin
    .command('reset-password')
    .description('give a member a new password, and print it')
    .argument('[email]', "by default the first owner's")
    .option('--unlink', 'take a member off single sign-on, and end their suspension')
    .action((email: string | undefined, { unlink }: { unlink?: boolean }) =>
      run({ name: 'reset-password', email, unlink }),
    );

  admin
    .command('backup')
    .description('write the whole database, as it is at one moment, to a new file')
    .argument('<file>')
    .action((file: string) => run({ name: 'backup', file: resolve(file) }));

  admin
    .command('restore')
    .description('fill an empty database from a backup')
    .argument('<file>')
    .action(async (file: string) => (await load()).runRestore(readSettings(), file));

  admin
    .command('rotate-key')
    .description('replace a key with BELAY_NEW_KEY, or a generated key with another')
    .addArgument(new Argument('<key>').choices(['encryption', 'integrations']))
    .action(async (name: KeyName) =>
      (await import('./admin/rotate-key.js')).rotateKey(readSettings(), name),
    );
}
