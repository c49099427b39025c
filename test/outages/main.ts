// Stages outages, and scores the diagnosis and the repair of each. run.sh starts it inside a cluster's network.
import { writeFileSync } from 'node:fs';
import { Semaphore } from 'async-mutex';
import { Command } from 'commander';
import { BELAY_KUBECONFIG, kubectl, setUpCluster } from '../k8s/support/cluster.js';
import { Belay } from '../support/belay.js';
import { wholeNumber } from '../support/options.js';
import { CASES } from './cases/index.js';
import { play, type Result } from './play.js';
import { isFlawless, lineOf, summaryOf } from './report.js';

const command = new Command('npm run outages --')
  .argument('[names...]', 'only the cases whose names hold one of these')
  .option('--short', 'a few cases of each sort, every one of which must be right')
  .option('--at-once <count>', 'how many are staged side by side', wholeNumber, 5)
  .option('--answers <file>', 'write all that the scripted agent was answered there, as JSON')
  .parse();
const { short, atOnce, answers } = command.opts();
const chosen = CASES.filter(
  (each) =>
    (!short || each.short) &&
    (command.args.length === 0 || command.args.some((part) => each.name.includes(part))),
);
if (chosen.length === 0) command.error('No case has such a name.');

await setUpCluster();
await kubectl('apply', '-f', 'test/k8s/support/metrics-api.yaml');
await kubectl('apply', '--kustomize', 'k8s/node-reader');
const belay = new Belay();
const results: Result[] = [];
try {
  await belay.open({ KUBECONFIG: BELAY_KUBECONFIG }, { migrated: false });
  const stages = new Semaphore(atOnce);
  const run = async (staged: (typeof CASES)[number]) => {
    try {
      results.push(await play(belay, staged));
      console.log(lineOf(results.at(-1)!));
    } catch (error) {
      console.log(`NOT STAGED  ${staged.name}: ${(error as Error).message}`);
    }
  };
  await Promise.all(chosen.map((staged) => stages.runExclusive(() => run(staged))));
  console.log(
    belay.log
      .split('\n')
      .filter((line) => line.includes('"level":"error"'))
      .join('\n'),
  );
} finally {
  await belay.close();
}

if (answers)
  writeFileSync(
    answers,
    JSON.stringify(
      Object.fromEntries(
        results.map(({ staged, diagnosis, response }) => [
          staged.name,
          [diagnosis, ...(response?.answers ?? [])],
        ]),
      ),
      null,
      2,
    ),
  );
const { lines, passes } = summaryOf(results, { timed: !short });
console.log(lines.join('\n'));
if (!passes || results.length < chosen.length || (short && !results.every(isFlawless)))
  process.exitCode = 1;
