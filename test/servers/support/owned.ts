import { Lifetime } from '#service';
import { Belay } from '../../support/belay.js';
import type { Env } from '../../support/child.js';

const lifetime = new Lifetime();
afterEach(() => lifetime.close());

/** Closes it after the test, last first, even if another fails to close. */
export const own = <Thing extends { close(): unknown }>(thing: Thing) => lifetime.own(thing);

/** `belay up` with these settings, which name its servers. */
export async function belayUp(env: Env) {
  const belay = own(new Belay());
  await belay.open(env, { server: null, migrated: !env.DATABASE_URL });
  return belay;
}

/** A deploy as a person, and a restart as an agent: every service has a part in those. */
export async function expectToWork(belay: Belay) {
  const { id } = await belay.addApp();
  const agent = await belay.connect();
  const job = await agent.ended(await agent.call('restart_app', { app: id }));
  expect(job.status).toBe('succeeded');
}
