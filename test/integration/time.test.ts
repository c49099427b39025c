import { OWNER, pairs, useHarness } from '../support/harness.js';
import { InProcessBelay } from '../support/in-process/in-process-belay.js';

// What only the passing of time brings about. These put the clock forward, so they never run as services.

const belay = useHarness(new InProcessBelay());

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

test('an action that is sent again runs once within two minutes, and anew after them', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  const restart = () => agent.call('restart_app', { app: app.id });
  await agent.ended(await restart());

  belay.clock.advance(MINUTE);
  expect((await restart()).repeat).toBe(true);
  belay.clock.advance(MINUTE);
  await agent.ended(await restart());
  expect(app.starts()).toHaveLength(3);
});

test('an invitation lasts for seven days', async () => {
  const invite = (email: string) => belay.owner.post('/invitations', { email, role: 'admin' });
  const accept = async ({ link }: { link: string }) => {
    const body = { token: link.split('#')[1], password: OWNER.password };
    return (await belay.anonymous.request('POST', '/invitations/accept', body)).status < 300;
  };
  const [early, late] = [await invite('early@example.com'), await invite('late@example.com')];

  belay.clock.advance(6 * DAY);
  expect(await accept(early)).toBe(true);
  belay.clock.advance(DAY);
  expect(await accept(late)).toBe(false);
});

test('a session lasts for fourteen days', async () => {
  await belay.signIn();
  const status = async () => (await belay.owner.request('GET', '/session')).status;
  belay.clock.advance(13 * DAY);
  expect(await status()).toBe(200);
  belay.clock.advance(DAY);
  expect(await status()).toBe(401);
});

test('changes and their specs are kept for thirty days, and the last good spec for ever', async () => {
  await belay.signIn();
  const app = await belay.addApp({ runtime: { provenSeconds: 600 } });
  const described = () => belay.owner.get(`/apps/${app.id}/description`);
  const setEnv = async (value: string) =>
    belay.owner.ended(
      await belay.owner.patch(`/apps/${app.id}/env`, { set: pairs({ STEP: value }) }),
    );
  expect((await described()).spec.good).toBe(false);
  belay.clock.advance(10 * MINUTE);
  expect((await described()).spec.good).toBe(true);
  await setEnv('1');
  await setEnv('2');
  await belay.act(app, 'stop');

  const afterDays = async (days: number) => {
    belay.clock.advance(days * DAY);
    await belay.signIn();
    await belay.forgetOldChanges();
    const specs = await belay.withDatabase((sql) =>
      sql('SELECT FROM specs WHERE app_id = $1', [app.id]),
    );
    return {
      changes: (await belay.owner.get(`/apps/${app.id}/changes`)).items.length,
      specs: specs.length,
    };
  };
  expect(await afterDays(29)).toEqual({ changes: 4, specs: 5 });
  expect(await afterDays(1)).toEqual({ changes: 0, specs: 2 });
  expect((await described()).spec).toEqual({ good: false, lastGoodAt: expect.any(String) });
});
