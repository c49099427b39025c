import { join, resolve } from 'node:path';
import { type Belay, pairs } from '../support/belay.js';
import type { Journal } from './journal.js';
import type { Stage, Target } from './stage.js';

export const diaryOf = (belay: Belay, index: number) => join(belay.folder, `diary-${index}`);

/** The variables of a change. A negative mark makes a process app crash. */
export const variablesFor = ({ secrets }: Journal, mark: number) =>
  pairs({ MARK: String(mark), SECRET: secrets.next() });

export async function addProcessApp(stage: Stage, index: number): Promise<Target> {
  const { belay, journal } = stage;
  const command = ['sh', resolve('test/chaos/app.sh'), diaryOf(belay, index)];
  const { id } = await stage.demand('POST', '/apps', {
    environmentId: belay.environment.id,
    name: `app-${index}`,
    runtime: { kind: 'process', command, settleSeconds: 0 },
  });
  await stage.demand('PATCH', `/apps/${id}/env`, { set: variablesFor(journal, 0), note: '0' });
  await stage.ended(await stage.demand('POST', `/apps/${id}/actions`, { action: 'deploy' }));
  return {
    id,
    choose: ({ dice, intent, isStopped }) =>
      dice.oneIn(3)
        ? { action: isStopped ? 'start' : dice.pick(['restart', 'stop'] as const) }
        : { action: 'env', set: variablesFor(journal, dice.oneIn(12) ? -intent : intent) },
  };
}
