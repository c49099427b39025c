// `npm run chaos`, by way of run.sh. See docs/chaos.md.
import assert from 'node:assert/strict';
import { program } from 'commander';
import { Belay } from '../support/belay.js';
import { wholeNumber } from '../support/options.js';
import { PostgresServer } from '../support/postgres.js';
import { buildRelease } from '../support/release.js';
import { CHECKS } from './checks.js';
import { Network } from './network.js';
import { PLANTS } from './plants.js';
import { Replicas } from './replicas.js';
import { judge, keep, summary } from './report.js';
import { type Options, run } from './run.js';
import { Stage } from './stage.js';

const given = program
  .name('npm run chaos --')
  .option('--seed <number>', 'fixes the faults, and what agents try', wholeNumber, 1)
  .option('--faults <count>', '(default: one of each kind)', wholeNumber)
  .option('--at-once <count>', 'faults that may strike together', wholeNumber, 2)
  .option('--changes <count>', 'accepted changes, at least', wholeNumber, 200)
  .option('--apps <count>', 'real processes', wholeNumber, 16)
  .option('--workloads <count>', 'on the cluster: ten make one of each sort', wholeNumber, 10)
  .option('--agents <count>', 'connections at work at once', wholeNumber, 4)
  .option('--minutes <count>', 'fail if that much is not done by then', wholeNumber, 10)
  .option('--plant', 'in place of faults, plant bugs: passes only if each is caught', false)
  .option('--no-cluster', 'only real processes, which needs no root')
  .option('--no-upgrade', 'start with this version, and not with the last release')
  .parse()
  .opts<Options>();
const faults = given.plant ? 0 : given.faults;
const options = { ...given, faults, upgrade: given.upgrade && faults !== 0 };

const interrupted = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupted.abort());

const belay = new Belay();
if (options.upgrade) belay.program = await buildRelease();
const stage = new Stage(belay);
const postgres = await PostgresServer.create();
try {
  // Short enough for calls to time out while a service is paused.
  const env = { BELAY_CALL_TIMEOUT_SECONDS: '8' };
  await belay.prepare(env, { server: postgres.url, migrated: false });
  const migration = await stage.admin('migrate');
  assert.equal(migration.code, 0, migration.output);
  const network = await Network.around(belay);
  // Its modules cannot be loaded without a cluster.
  const cluster = options.cluster
    ? await (await import('./cluster/cluster.js')).Cluster.open(stage, network, options.upgrade)
    : undefined;
  await belay.start();
  await belay.furnish();

  const began = performance.now();
  const machinery = { postgres, network, replicas: new Replicas(belay) };
  const { evidence, struck, lacking } = await run(
    stage,
    machinery,
    cluster,
    options,
    interrupted.signal,
  );
  const changes = evidence.journal.accepted.size;
  const seconds = Math.round((performance.now() - began) / 1000);
  console.log(`\nSeed ${options.seed}: ${struck} faults over ${changes} changes, in ${seconds} s.`);
  console.log(summary(evidence));
  if (lacking.length > 0) console.log(`The run ended early. It lacks: ${lacking.join(', ')}.`);

  const plants = options.plant ? [...PLANTS, ...(cluster?.plants ?? [])] : [];
  const planted = plants.flatMap(({ breaks }) => breaks);
  const passed =
    judge({ ...CHECKS, ...cluster?.checks }, evidence, planted) && lacking.length === 0;
  if (!passed) console.log(`The evidence is in ${keep(belay.log, evidence)}`);
  process.exitCode = passed ? 0 : 1;
} catch (error) {
  console.error(error);
  console.log(`Belay's log is in ${keep(belay.log)}`);
  process.exitCode = 1;
} finally {
  await belay.close().catch(console.error);
  await postgres.close();
}
// After a failure, clients may still be retrying.
process.exit();
