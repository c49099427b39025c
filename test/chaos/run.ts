import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, times } from '../support/wait.js';
import { Alerts } from './alerts.js';
import { interfere, operate } from './clients.js';
import type { Cluster } from './cluster/cluster.js';
import { Dice } from './dice.js';
import { gather } from './evidence.js';
import { deal, type Fault, type Machinery, serviceFaults } from './faults.js';
import { PLANTS } from './plants.js';
import { addProcessApp } from './process-apps.js';
import type { Stage } from './stage.js';
import { upgrade } from './upgrade.js';

export interface Options {
  seed: number;
  /** By default, one of each kind. */
  faults?: number;
  atOnce: number;
  changes: number;
  apps: number;
  workloads: number;
  agents: number;
  minutes: number;
  plant: boolean;
  cluster: boolean;
  upgrade: boolean;
}

/** The upgrade comes after a third of the faults, or after so many. It is this version that is on trial. */
const FAULTS_BEFORE_UPGRADE = 20;
/** Longer than a lease on a delivery, which a killed notifier leaves to run out. */
const SETTLE_SECONDS = 120;

export async function run(
  stage: Stage,
  machinery: Machinery,
  cluster: Cluster | undefined,
  options: Options,
  stop: AbortSignal,
) {
  const { journal } = stage;
  const dice = new Dice(options.seed);
  const alerts = new Alerts(stage);
  stage.afterUpgrade.push(() => alerts.setUp());
  stage.processApps.push(...(await times(options.apps, (index) => addProcessApp(stage, index))));
  await cluster?.populate(options.workloads);
  if (!options.upgrade) await stage.becomeCurrent();
  if (options.plant) {
    for (const plant of PLANTS) await plant.sow(stage, alerts);
    await cluster?.sow();
  }

  const kinds = [...serviceFaults(stage, machinery), ...(cluster?.faults() ?? [])];
  const deck = deal(kinds, dice.fork());
  const count = options.faults ?? kinds.length + Number(options.upgrade);
  const faults = Array.from({ length: count - Number(options.upgrade) }, () => deck.next().value);
  if (options.upgrade)
    faults.splice(
      Math.min(count / 3, FAULTS_BEFORE_UPGRADE),
      0,
      upgrade(stage, machinery.replicas),
    );

  const bound = AbortSignal.any([stop, AbortSignal.timeout(options.minutes * 60_000)]);
  const until = async (isSo: () => boolean | Promise<boolean>, pauseMs = 100) => {
    while (!bound.aborted && !stage.isOver && !(await isSo())) await sleep(pauseMs);
  };
  const struck: Fault[] = [];
  const waiting = faults.entries();
  const strikeAll = async () => {
    for (const [index, fault] of waiting) {
      // Spread over the changes, so that none strikes a system that has nothing to lose.
      await until(() => journal.accepted.size >= (index / count) * options.changes);
      if (bound.aborted || stage.isOver) return;
      await stage.alone(fault.victim, () => {
        const time = new Date().toISOString().slice(11, 19);
        console.log(
          `${time} fault ${struck.push(fault)}, after ${journal.accepted.size} changes: ${fault.kind}`,
        );
        return fault.strike();
      });
    }
  };
  const lacking = async () => [
    ...(struck.length < count ? [`${count - struck.length} faults`] : []),
    ...(journal.accepted.size < options.changes
      ? [`${options.changes - journal.accepted.size} changes`]
      : []),
    ...(cluster && !options.plant ? await cluster.untried() : []),
  ];

  await Promise.all([
    times(options.agents, () => operate(stage, dice.fork())),
    interfere(stage, dice.fork()),
    alerts.keepSending(dice.fork()),
    cluster?.live(dice.fork()),
    times(options.atOnce, strikeAll)
      .then(() => until(async () => (await lacking()).length === 0, 1000))
      .finally(() => stage.end()),
  ]).finally(() => stage.end());

  // What never settles is for the checks to name.
  const settle = () => eventually(() => requireQuiet(stage), SETTLE_SECONDS).catch(console.error);
  await settle();
  const onCluster = await cluster?.gather(settle);
  const evidence = {
    ...(await gather(stage, alerts)),
    crashes: machinery.replicas.crashes,
    cluster: onCluster,
  };
  return { evidence, struck: struck.length, lacking: await lacking() };
}

async function requireQuiet(stage: Stage) {
  // Messages that are being gathered would wait for up to five minutes.
  await stage.sql(`UPDATE outbox_tempos SET tempo = tempo - 'pause'`);
  const waiting = await stage.sql(`
    SELECT id FROM jobs WHERE open UNION ALL SELECT id FROM outbox
    UNION ALL SELECT id FROM plans WHERE status = 'applying'
    UNION ALL SELECT target FROM sync_pauses WHERE progress ->> 'state' <> 'paused'
    UNION ALL SELECT id FROM deliveries WHERE status = 'pending'`);
  if (waiting.length > 0)
    throw new Error(`Still waiting: ${waiting.map(({ id }) => id).join(', ')}`);
}
