// `npm run bench`. docs/performance.md says what it needs, and how each row is measured.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { wholeNumber } from '../support/options.js';
import { describe } from './figures.js';
import { installPeer } from './peer.js';
import { type Options, Rig, type Row } from './rig.js';

const ROWS = {
  peer: async () => (await import('./rows/kubernetes.js')).peer,
  'pod-logs': async () => (await import('./rows/looking.js')).podLogs,
  diagnose: async () => (await import('./rows/looking.js')).diagnose,
  'large-cluster': async () => (await import('./rows/large-cluster.js')).largeCluster,
  echo: async () => (await import('./rows/echo.js')).echo,
  change: async () => (await import('./rows/change.js')).change,
  restart: async () => (await import('./rows/kubernetes.js')).restart,
  scale: async () => (await import('./rows/scale.js')).scale,
  mask: async () => (await import('./rows/mask.js')).mask,
  flood: async () => (await import('./rows/flood.js')).flood,
  logs: async () => (await import('./rows/logs.js')).logs,
  neighbour: async () => (await import('./rows/neighbour.js')).neighbour,
  'neighbour-embedded': async () => (await import('./rows/neighbour.js')).neighbourEmbedded,
  storm: async () => (await import('./rows/storm.js')).storm,
  soak: async () => (await import('./rows/soak.js')).soak,
  embedded: async () => (await import('./rows/embedded.js')).embedded,
  idle: async () => (await import('./rows/idle.js')).idle,
  demo: async () => (await import('./rows/demo.js')).demo,
  'first-run': async () => (await import('./rows/first-run.js')).firstRun,
} satisfies Record<string, () => Promise<Row>>;
type RowName = keyof typeof ROWS;

const NEED_A_CLUSTER: RowName[] = [
  'peer',
  'pod-logs',
  'diagnose',
  'large-cluster',
  'restart',
  'idle',
  'first-run',
];
const ALL = Object.keys(ROWS) as RowName[];

program
  .name('npm run bench --')
  .addArgument(new Argument('[rows...]').choices(ALL).default(ALL, 'all'))
  .option('--rounds <count>', 'after one that warms up', wholeNumber, 5)
  .option('--seconds <count>', 'of load on each side, in each round', wholeNumber, 5)
  .option('--soak-seconds <count>', 'for the row soak', wholeNumber, 600)
  .option(
    '--idle-seconds <count>',
    'of each round of the rows that measure idle CPU',
    wholeNumber,
    60,
  )
  .option('--apps <count>', 'for the row scale', wholeNumber, 10_000)
  .option('--workloads <count>', 'for the row large-cluster', wholeNumber, 2000)
  .option('--per-namespace <count>', 'of those workloads (default: all in one)', wholeNumber)
  .option('--profile <folder>', "write the services' CPU profiles there")
  .parse();
const options = program.opts<Options>();

for (const name of program.processedArgs[0] as RowName[]) {
  if (NEED_A_CLUSTER.includes(name) && !process.env.TEST_CLUSTER_DIR) runInCluster(name);
  else await run(name);
}
process.exit();

async function run(name: RowName) {
  const machine = `${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.version}`;
  console.log(`\n== ${name} (${machine}, load ${loadavg()[0]?.toFixed(1)})`);
  const rig = new Rig(options);
  const abandon = () => void rig.close().then(() => process.exit(1));
  process.once('SIGINT', abandon);
  try {
    for (const figure of await (await ROWS[name]())(rig)) console.log(describe(figure));
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  }
  await rig.close();
  process.off('SIGINT', abandon);
}

/** The test cluster can be reached only from its own network namespace, so the row runs in there. */
function runInCluster(name: RowName) {
  installPeer();
  const folder = mkdtempSync(join(tmpdir(), 'belay-bench-'));
  const cluster = (verb: string, ...rest: string[]) =>
    spawnSync('test/k8s/testbed/cluster.sh', [verb, folder, ...rest], {
      stdio: ['ignore', verb === 'exec' ? 'inherit' : 'ignore', 'inherit'],
      env: { ...process.env, TEST_CLUSTER_DIR: folder, K8S_NO_PROXY: '1' },
    }).status === 0;
  const flags = process.argv.slice(2).filter((word) => !(word in ROWS));
  const again = [process.execPath, ...process.execArgv, process.argv[1]!, name, ...flags];
  if (!(cluster('up') && cluster('exec', ...again))) process.exitCode = 1;
  cluster('down');
  rmSync(folder, { recursive: true });
}
