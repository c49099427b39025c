import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { mean } from 'simple-statistics';
import { AppFolder } from '../../../apps/operations/src/runtimes/process/keeper/folder.js';
import { BELAY } from '../../support/child.js';
import { eventually } from '../../support/wait.js';
import { idleCpu } from '../cpu.js';
import type { Row } from '../rig.js';

const DEMO_APPS = 4;

export const demo: Row = async (rig) => {
  const belay = rig.belay();
  await belay.prepare({}, { server: null, migrated: false });
  const env = { ...belay.env, BELAY_PORT: new URL(belay.url).port };
  const child = rig.start([process.execPath, BELAY, 'up', '--demo'], env);
  await child.says(/Belay is running/, 150);

  const keepers = await eventually(() => {
    const pids = readdirSync(join(belay.folder, 'apps')).flatMap(
      (id) => AppFolder.of(belay.folder, id).liveKeeper()?.pid ?? [],
    );
    if (pids.length < DEMO_APPS) throw new Error('The demo has not started all of its apps');
    return pids;
  });
  const groups = [() => [child.process.pid!], () => keepers];
  const rounds = await idleCpu(groups, rig.options.rounds, rig.options.idleSeconds);
  const [own, kept] = [0, 1].map((group) => mean(rounds.map((round) => round[group]!)));
  const unit = '% of a core';
  return [
    { measure: 'the idle demo', value: own! + kept!, unit, target: { atMost: 2 } },
    { measure: 'of that, belay up', value: own!, unit },
    { measure: "and its apps' keepers", value: kept!, unit },
  ];
};
