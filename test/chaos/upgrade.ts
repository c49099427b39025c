import assert from 'node:assert/strict';
import { join } from 'node:path';
import { BELAY, runBelay } from '../support/child.js';
import { eventually } from '../support/wait.js';
import type { Fault } from './faults.js';
import type { Replicas } from './replicas.js';
import { PATIENCE_SECONDS, type Stage } from './stage.js';

/** From the last release to this version, by the manual, while clients go on and other faults strike. */
export const upgrade = (stage: Stage, replicas: Replicas): Fault => ({
  kind: 'upgrade Belay',
  victim: 'the release',
  async strike() {
    const { belay } = stage;
    const succeed = (command: () => ReturnType<typeof runBelay>) =>
      eventually(async () => {
        const { code, output } = await command();
        assert.equal(code, 0, output);
      }, PATIENCE_SECONDS);

    await succeed(() => stage.admin('backup', join(belay.folder, `backup-${Date.now()}.gz`)));
    await succeed(() => runBelay(['admin', 'migrate'], { ...belay.env, ...belay.shape.env }));
    belay.program = BELAY;
    for (const replica of belay.shape.replicas)
      await stage.alone(replicas.nameOf(replica), () => replicas.replace(replica, 'SIGTERM'));
    await eventually(() => belay.signIn(), PATIENCE_SECONDS);
    await stage.becomeCurrent();
  },
});
