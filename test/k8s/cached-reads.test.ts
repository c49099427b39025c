import { eventually, times } from '../support/wait.js';
import { belaysRequests } from './support/cluster.js';
import { useSite } from './support/site.js';

// Belay reads an app's log when its spec proves good. So that no such read is counted, this Belay has
// one app, whose proof does not come due.
const site = useSite();

test('1,000 get_app calls make no request to the API server', async () => {
  const web = await site.addApp({ idle: true });
  await web.configure({ provenSeconds: 86_400 });
  const agent = await site.belay.connect();
  const readAll = () =>
    times(10, async () => {
      for (let call = 0; call < 100; call++) {
        expect((await agent.call('get_app', { app: web.id })).app.health).toBe('healthy');
      }
    });

  // The reads that follow the adoption may still be under way.
  await eventually(async () => {
    const before = belaysRequests().length;
    await readAll();
    expect(before).toBeGreaterThan(0);
    expect(belaysRequests().slice(before)).toEqual([]);
  });
});
