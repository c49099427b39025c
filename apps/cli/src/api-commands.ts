import { type Command, Option } from 'commander';
import { Action, ACTIONS, Health, OPTION_WORDS } from '#contracts';
import type { ActOptions } from './apps/apps.js';
import type { EnvImportOptions } from './apps/env-import.js';
import type { UndoOptions } from './apps/undo.js';
import type { ApplyOptions } from './manifest/apply.js';
import type { ImportOptions } from './manifest/import.js';

export const REF = 'its id, path or unique name';

export function addApiCommands(belay: Command): void {
  belay.commandsGroup('With the personal key in BELAY_TOKEN, at BELAY_URL:');
  addManifestCommands(belay);
  addAppCommands(belay);
  addUndoCommand(belay);
  addDiagnosisCommands(belay);
  addOverrideCommands(belay);
  addAuditCommands(belay);
}

function addManifestCommands(belay: Command): void {
  belay
    .command('apply')
    .description('create and update all that a belay.yaml names; never deletes')
    .option('-f, --file <path>', 'or - for standard input', 'belay.yaml')
    .option('--dry-run', 'only show the differences')
    .option('--update-secrets', 'send all secrets again: Belay shows none, so none is compared')
    .action(async (options: ApplyOptions) => (await import('./manifest/apply.js')).apply(options));

  belay
    .command('export')
    .description('write the set-up as a belay.yaml, with no secret in it')
    .option('-o, --output <path>', 'or - for standard output', '-')
    .action(async (options: { output: string }) =>
      (await import('./manifest/export.js')).exportSetUp(options),
    );

  belay
    .command('schema')
    .description('write the JSON Schema of belay.yaml, for an editor. It needs no key')
    .action(async () =>
      console.log(JSON.stringify((await import('./manifest/schema.js')).jsonSchema(), null, 2)),
    );

  belay
    .command('import')
    .description("write a belay.yaml of a namespace's workloads")
    .requiredOption('--namespace <name>')
    .option('--selector <labels>')
    .option('--cluster <name>')
    .option('--project <name>', "(default: the namespace's)")
    .option('--environment <name>', '', 'production')
    .option('-o, --output <path>', 'or - for standard output', 'belay.yaml')
    .action(async (options: ImportOptions) =>
      (await import('./manifest/import.js')).importWorkloads(options),
    );
}

function addAppCommands(belay: Command): void {
  const load = (): Promise<typeof import('./apps/apps.js')> => import('./apps/apps.js');

  belay
    .command('apps')
    .description('list apps')
    .addOption(new Option('--health <health>').choices(Health.options))
    .option('--troubled', 'only those with a finding that needs no logs')
    .option('--json')
    .action(async (options: { json?: boolean }) => (await load()).apps(options));

  belay
    .command('history')
    .description("list an app's jobs, newest first")
    .argument('<app>', REF)
    .option('--limit <count>', '', '20')
    .option('--json')
    .action(async (app: string, options: { limit: string }) =>
      (await load()).history(app, options),
    );

  belay
    .command('logs')
    .description("show an app's logs, masked")
    .argument('<app>', REF)
    .option('--lines <count>')
    .option('--since <time>', 'ISO 8601, or an age such as 15m')
    .option('--search <text>')
    .option('--previous')
    .option('--instance <name>', 'or "all", to merge them by time')
    .option('--container <name>')
    .option('--json')
    .action(async (app: string, options: Record<string, string>) =>
      (await load()).logs(app, options),
    );

  belay
    .command('import-env')
    .description("set an app's env vars from a .env file, as one change")
    .argument('<app>', REF)
    .option('-f, --file <path>', 'or - for standard input', '.env')
    .option('--note <text>')
    .option('--json')
    .action(async (app: string, options: EnvImportOptions) =>
      (await import('./apps/env-import.js')).importEnv(app, options),
    );

  for (const action of Action.options) {
    const { summary, takes } = ACTIONS[action];
    const command = belay
      .command(action)
      .description(summary)
      .argument('<app>', REF)
      .option('--wait', 'show progress, and exit with 1 unless the job succeeds')
      .option('--note <text>')
      .option('--json');
    for (const [syntax, help, parse = String] of takes.map((option) => OPTION_WORDS[option].cli)) {
      if (syntax.startsWith('--')) command.option(syntax, help);
      else command.argument(syntax, help, (text) => parse(text));
    }
    command.action(async (app: string) => {
      const positional = command.registeredArguments
        .map(
          (argument, index) => [argument.name(), command.processedArgs[index] as unknown] as const,
        )
        .slice(1);
      const options = { ...command.opts<ActOptions>(), ...Object.fromEntries(positional) };
      return (await load()).act(action, app, options);
    });
  }
}

function addUndoCommand(belay: Command): void {
  belay
    .command('undo')
    .description('take back what one agent has done to an app, in one job')
    .argument('<app>', REF)
    .requiredOption('--connection <connection>', "the agent's: its id or name")
    .requiredOption('--since <time>', 'ISO 8601, or an age such as 15m')
    .option('--dry-run', 'show what it would change, and change nothing')
    .option('--wait', 'show progress, and exit with 1 unless the job succeeds')
    .option('--note <text>')
    .option('--json')
    .action(async (app: string, options: UndoOptions) =>
      (await import('./apps/undo.js')).undo(app, options),
    );
}

function addDiagnosisCommands(belay: Command): void {
  const load = (): Promise<typeof import('./apps/diagnosis.js')> => import('./apps/diagnosis.js');

  belay
    .command('diagnose')
    .description('find what is wrong with an app, and the change behind it')
    .argument('<app>', REF)
    .option('--json')
    .action(async (app: string, options: { json?: boolean }) =>
      (await load()).diagnose(app, options),
    );

  belay
    .command('describe')
    .description("show an app's instances, containers, Services and config")
    .argument('<app>', REF)
    .option('--json')
    .action(async (app: string, options: { json?: boolean }) =>
      (await load()).describe(app, options),
    );

  belay
    .command('changes')
    .description('list what changed, through Belay or outside it, newest first')
    .argument('[app]', `${REF} (default: all apps)`)
    .option('--since <time>', 'ISO 8601, or an age such as 15m')
    .option('--limit <count>', '', '20')
    .option('--json')
    .action(async (app: string | undefined, options: { limit: string }) =>
      (await load()).changes(app, options),
    );
}

function addOverrideCommands(belay: Command): void {
  const load = (): Promise<typeof import('./apps/overrides.js')> => import('./apps/overrides.js');

  belay
    .command('overrides')
    .description("list Belay's changes that the next upgrade or sync would undo, and paused syncs")
    .argument('[app]', `${REF} (default: all apps)`)
    .option('--json')
    .action(async (app: string | undefined, options: { json?: boolean }) =>
      (await load()).overrides(app, options),
    );

  belay
    .command('resume-sync')
    .description('resume the sync of Argo CD or Flux that Belay has paused for an app')
    .argument('<app>', REF)
    .option('--json')
    .action(async (app: string, options: { json?: boolean }) =>
      (await load()).resume(app, options),
    );
}

function addAuditCommands(belay: Command): void {
  const audit = belay.command('audit').description('verify or export the audit log');

  audit
    .command('verify')
    .description('check that no row was edited or removed')
    .action(async () => (await import('./audit/audit.js')).verify());

  audit
    .command('export')
    .description('write rows to standard output, newest first')
    .addOption(new Option('--format <format>').choices(['jsonl', 'csv']).default('jsonl'))
    .option('--connection <id>')
    .option('--outcome <outcome>', 'succeeded, refused or failed')
    .option('--tool <name>')
    .option('--since <time>', 'ISO 8601')
    .option('--until <time>', 'ISO 8601')
    .action(async (filter: Record<string, string>) =>
      (await import('./audit/audit.js')).download(filter),
    );
}
