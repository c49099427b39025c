import type { Pause } from '#domain';
import { useDatabase } from '../../../../test/support/database.js';
import { newId } from '../ids.js';
import { SyncPauses } from './sync-pauses.js';

const store = useDatabase();

const pause: Pause = {
  source: { tool: 'argo-cd', name: 'shop' },
  cluster: 'test',
  namespace: 'argocd',
  object: 'application/shop',
  field: ['spec', 'syncPolicy', 'automated', 'enabled'],
  value: false,
  holdsUp: [],
};

describe('given a replica that read a pause and stalled, while that ended and a later job paused the sync again', () => {
  async function stalled() {
    const pauses = new SyncPauses(store.database);
    const app = { appId: newId('app'), organizationId: newId('org') };
    const target = `the syncer of ${app.appId}`;
    async function pauseForNewJob() {
      await pauses.hold({ ...app, jobId: newId('job') }, target, { pause });
      return (await pauses.ofApp(app.appId))[0]!;
    }
    const earlier = await pauseForNewJob();
    expect(await pauses.forget(earlier)).toBe(true);
    return { pauses, earlier, later: await pauseForNewJob() };
  }

  test.each(['forget', 'release'] as const)('it cannot %s the later pause', async (step) => {
    const { pauses, earlier, later } = await stalled();
    await pauses[step](earlier);
    expect(await pauses.ofApp(later.appId)).toEqual([later]);
  });
});
