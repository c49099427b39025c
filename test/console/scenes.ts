import { randomBytes } from 'node:crypto';
import { type Belay, NO_BUDGETS, pairs } from '../support/belay.js';
import type { SampleApp } from '../support/sample-app.js';
import { eventually } from '../support/wait.js';

/** An agent that changes an env var, and is frozen by its next change. */
export async function freezeAgent(belay: Belay, app: SampleApp, options: object = {}) {
  const agent = await belay.connect({ limits: { ...NO_BUDGETS, changesPerHour: 1 }, ...options });
  const change = {
    app: app.id,
    set: pairs({ POOL_SIZE: '500' }),
    note: 'Requests wait for the database',
  };
  await agent.ended(await agent.call('set_env_vars', change));
  expect(await agent.call('restart_app', { app: app.id })).toMatchObject({
    reason: 'change-limit',
  });
  return agent;
}

/** The link, holding that text, of an e-mail that has been sent or soon will be. */
export const mailedLink = (belay: Belay, part: string) =>
  eventually(() => {
    const links = belay.mailbox.mails.flatMap(({ text }) => text?.match(/http:\S+/g) ?? []);
    const found = links.findLast((each) => each.includes(part));
    if (!found) throw new Error(`No e-mail links to ${part}`);
    return found;
  });

export async function addMember(belay: Belay, name: string, role: string) {
  const account = {
    email: `${name.toLowerCase()}@example.com`,
    password: 'a password of their own',
  };
  const { link } = await belay.owner.post('/invitations', { email: account.email, role });
  await belay.anonymous.post('/invitations/accept', {
    token: new URL(link).hash.slice(1),
    name,
    password: account.password,
  });
  return { ...account, person: await belay.anonymous.signIn(account.email, account.password) };
}

/** An alert source, and a way to send as Alertmanager does. */
export async function addAlertSource(belay: Belay, name = 'Alertmanager') {
  const { key } = await belay.owner.post('/alert-sources', { name });
  return (...alerts: object[]) => belay.anonymous.withKey(key).post('/alerts', { alerts });
}

export const firing = (labels: Record<string, string>, annotations = {}) => ({
  status: 'firing',
  fingerprint: randomBytes(8).toString('hex'),
  startsAt: new Date().toISOString(),
  labels,
  annotations,
});
