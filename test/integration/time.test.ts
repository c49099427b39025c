import { OWNER, useHarness } from '../support/harness.js';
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
