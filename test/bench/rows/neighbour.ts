import { randomBytes } from 'node:crypto';
import { DEFAULT_LIMITS } from '#contracts';
import type { Belay } from '../../support/belay.js';
import { type Call, callAs, getApp, type ToolUse } from '../calls.js';
import { type Figure, ratio } from '../figures.js';
import { inTurn, p99, steadily } from '../measure.js';
import { addQuickApp, connectUnlimited, type Rig, type Row } from '../rig.js';
import { addLoggingApp, readLogs } from './logs.js';

const QUIET_PER_SECOND = 50;
const READS_PER_SECOND = DEFAULT_LIMITS.readsPerMinute / 60;
/** Once in each round of five seconds, which is a little more than the default budget lasts for. */
const PLANS_PER_SECOND = 1 / 5;

function largePlan(belay: Belay, app: string): ToolUse {
  const steps = Array.from({ length: 20 }, (_, step) => ({
    app,
    action: 'env',
    set: [
      {
        name: `BUNDLE_${step}`,
        value: randomBytes(9000).toString('base64').replace(/.{64}/g, '$&\n'),
      },
    ],
    note: `Replacing bundle ${step}`,
  }));
  const args = { environment: belay.environment.id, steps, note: 'Replacing the bundles' };
  return { name: 'request_plan', args, expected: /"status":"open"/ };
}

async function beside(belay: Belay, { options: { rounds, seconds } }: Rig): Promise<Figure[]> {
  const quiet = callAs(await connectUnlimited(belay), belay, getApp((await addQuickApp(belay)).id));
  const { id: app } = await addLoggingApp(belay, 4 * 1024 * 1024);
  const noisy = await connectUnlimited(belay);
  const quietP99 = async (load?: Call, perSecond = 0) => {
    const [latencies] = await Promise.all([
      steadily(quiet, QUIET_PER_SECOND, seconds),
      load && steadily(load, perSecond, seconds),
    ]);
    return p99(latencies);
  };

  const loads: [string, ToolUse, number][] = [
    ['a reader of a 4 MiB log', readLogs(app, { lines: 1 }, /the end/), READS_PER_SECOND],
    [
      'one that searches all of it',
      readLogs(app, { search: 'absent' }, /"lines":0/),
      READS_PER_SECOND,
    ],
    ['a plan of 20 steps of 12 KB with notes', largePlan(belay, app), PLANS_PER_SECOND],
  ];
  const figures = [];
  for (const [what, use, perSecond] of loads) {
    const load = callAs(noisy, belay, use);
    const pairs = await inTurn(rounds, () => quietP99(load, perSecond), quietP99);
    figures.push(
      ratio(`a quiet agent's p99 beside ${what}, against alone`, pairs, 'ms', { atMost: 2 }),
    );
  }
  return figures;
}

export const neighbour: Row = async (rig) => beside(await rig.services(), rig);

/** In one process, where all services and the database share an event loop. */
export const neighbourEmbedded: Row = async (rig) => {
  const belay = await rig.embedded();
  return beside(belay, rig);
};
