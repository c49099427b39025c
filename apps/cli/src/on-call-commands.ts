import { type Command, Option } from 'commander';
import { IncidentFilter, IncidentSource } from '#contracts';
import { REF } from './api-commands.js';
import type { ListOptions } from './on-call/incidents.js';
import type {
  ChannelOptions,
  MetricsOptions,
  SettingsOptions,
  SourceOptions,
} from './on-call/set-up.js';
import type { Output } from './output.js';

const incidents = (): Promise<typeof import('./on-call/incidents.js')> =>
  import('./on-call/incidents.js');
const setUp = (): Promise<typeof import('./on-call/set-up.js')> => import('./on-call/set-up.js');

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addOnCallCommands(belay: Command): void {
  belay.commandsGroup('On call, with the same key:');
  addIncidentCommands(belay);
  addAlertCommands(belay);
  addProjectCommands(belay);
  addEnvironmentCommands(belay);
  addChannelCommands(belay);
  addPauseCommands(belay);
}

function addIncidentCommands(belay: Command): void {
  belay
    .command('incidents')
    .description('list incidents, newest first')
    .argument('[app]', `${REF} (default: all apps)`)
    .addOption(
      new Option('--status <status>').choices(IncidentFilter.shape.status.unwrap().options),
    )
    .addOption(new Option('--source <source>').choices(IncidentSource.options))
    .option('--escalated', 'only those that an agent has handed over')
    .option('--limit <count>', '', '20')
    .option('--json')
    .action(async (app: string | undefined, options: ListOptions) =>
      (await incidents()).list(app, options),
    );

  const incident = belay
    .command('incident')
    .description('read, acknowledge, answer or close an incident');
  const about = (name: string, description: string): Command =>
    incident.command(name).description(description).argument('<id>').option('--json');

  about('show', 'tell all that happened, in order')
    .option('--markdown', 'for a review')
    .action(async (id: string, options: Output & { markdown?: boolean }) =>
      (await incidents()).show(id, options),
    );
  about('acknowledge', 'say that you have taken it').action(async (id: string, options: Output) =>
    (await incidents()).act(id, 'acknowledge', options),
  );
  about('answer', 'answer the agents that work on it')
    .argument('<text>')
    .action(async (id: string, text: string, options: Output) =>
      (await incidents()).act(id, 'answer', options, { text }),
    );
  about('close', 'close it, and resolve its page').action(async (id: string, options: Output) =>
    (await incidents()).act(id, 'close', options),
  );

  belay
    .command('metrics')
    .description("show an app's series from Prometheus")
    .argument('<app>', REF)
    .option('--since <time>', 'ISO 8601, or an age such as 15m (default: 1h)')
    .option('--json')
    .action(async (app: string, options: Output & { since?: string }) =>
      (await incidents()).metrics(app, options),
    );
}

function addAlertCommands(belay: Command): void {
  const alerts = belay.command('alerts').description('set up where alerts come from');
  alerts
    .command('add-source')
    .description("add a source, and print Alertmanager's receiver with its key")
    .argument('<name>')
    .option('--environment <environment>', 'match only apps in it; may be repeated', collect)
    .option('--cluster <name>', 'match only apps in it')
    .option('--json')
    .action(async (name: string, options: SourceOptions) =>
      (await setUp()).addSource(name, options),
    );
  alerts
    .command('sources')
    .description('list the sources')
    .option('--json')
    .action(async (options: Output) => (await setUp()).sources(options));
  alerts
    .command('remove-source')
    .description('delete a source; its open incidents expire')
    .argument('<id>')
    .action(async (id: string) => (await setUp()).remove('alert-sources', id));
  alerts
    .command('unmatched')
    .description("list the last day's alerts that match no app, or several")
    .option('--limit <count>', '', '20')
    .option('--json')
    .action(async (options: Output & { limit: string }) => (await incidents()).unmatched(options));
}

function addRenameAndRemove(parent: Command, kind: 'project' | 'environment', ref: string): void {
  parent
    .command('rename')
    .description("give it another name, which changes its apps' paths")
    .argument(`<${kind}>`, ref)
    .argument('<name>')
    .action(async (which: string, name: string) => (await setUp()).rename(`${kind}s`, which, name));
  parent
    .command('remove')
    .description('delete it, if it is empty')
    .argument(`<${kind}>`, ref)
    .action(async (which: string) => (await setUp()).remove(`${kind}s`, which));
}

function addProjectCommands(belay: Command): void {
  const project = belay.command('project').description('rename or delete a project');
  addRenameAndRemove(project, 'project', 'its id or name');
}

function addEnvironmentCommands(belay: Command): void {
  const environment = belay.command('environment').description('change or delete an environment');
  addRenameAndRemove(environment, 'environment', REF);
  environment
    .command('set')
    .description('change its settings, and show them')
    .argument('<environment>', REF)
    .option('--health-incidents', 'an app that goes down opens an incident')
    .option('--no-health-incidents')
    .option('--open-plans <count>', 'how many plans may wait for a person at once', Number)
    .option('--json')
    .action(async (ref: string, options: SettingsOptions) =>
      (await setUp()).setEnvironment(ref, options),
    );
  environment
    .command('prometheus')
    .description('name its Prometheus, and all of its named queries')
    .argument('<environment>', REF)
    .argument('<url>', 'or "none"')
    .option('--query <name=promql>', 'may be repeated', collect)
    .option(
      '--header <name>',
      'to send with each request; its value is read from PROMETHEUS_HEADER_VALUE',
    )
    .option('--json')
    .action(async (ref: string, url: string, options: MetricsOptions) =>
      (await setUp()).setPrometheus(ref, url, options),
    );
}

function addChannelCommands(belay: Command): void {
  const channels = belay.command('channels').description('set up how people are reached');
  channels
    .command('list')
    .description('list the channels')
    .option('--json')
    .action(async (options: Output) => (await setUp()).channels(options));
  channels
    .command('add-pagerduty')
    .description('page for escalations, with the integration key in PAGERDUTY_ROUTING_KEY')
    .argument('<name>')
    .option('--url <url>', 'of the Events API, if not that of the US region')
    .option('--json')
    .action(async (name: string, options: ChannelOptions) =>
      (await setUp()).addPagerDuty(name, options),
    );
  channels
    .command('test')
    .description('send a test through a channel')
    .argument('<id>')
    .action(async (id: string) => (await setUp()).testChannel(id));
  channels
    .command('remove')
    .description('delete a channel')
    .argument('<id>')
    .action(async (id: string) => (await setUp()).remove('channels', id));
}

function addPauseCommands(belay: Command): void {
  const load = (): Promise<typeof import('./on-call/pause.js')> => import('./on-call/pause.js');
  const agents = belay.command('agents').description('pause all agents at once');
  agents
    .command('pause')
    .description("refuse every agent's changes")
    .option('--json')
    .action(async (options: Output) => (await load()).pause(options));
  agents
    .command('status')
    .description('say whether they are paused')
    .option('--json')
    .action(async (options: Output) => (await load()).status(options));
  agents
    .command('resume')
    .description('say where to resume them, which no key can')
    .action(async () => (await load()).resume());
}
