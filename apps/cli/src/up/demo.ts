import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import getPort from 'get-port';
import {
  ACTION_OPERATIONS,
  configurePreviews,
  createApp,
  createCheck,
  createEnvironment,
  createProject,
  type ProcessRuntime,
  Refusal,
  setEnvVars,
  topUpWallet,
  updateApp,
} from '#contracts';
import { randomToken } from '#secrets';
import type { Projects } from '#store';
import type { AsOwner } from './as-owner.js';
import { FIRST_VERSION, makeRepository } from './demo-repository.js';

const SAMPLES = join(dirname(createRequire(import.meta.url).resolve('#package.json')), 'demo');

export const DEMO_PROMPTS = [
  'One of my apps on Belay is down. Find out why, and fix it.',
  'Preview storefront v1.1.0, then deploy it. Then deploy v2.0.0.',
  'Restart ledger.',
];

/** Adds the demo unless it is there, and returns its project's id. */
export async function addDemo(as: AsOwner, projects: Projects, dataDir: string): Promise<string> {
  // Copied, so that the apps keep running when this checkout has gone.
  const cwd = join(dataDir, 'demo');
  cpSync(SAMPLES, cwd, { recursive: true });
  const scope = { organizationId: as.owner.organizationId };
  const existing = await projects.findEnvironment(scope, 'demo/production');
  if (!(existing instanceof Refusal)) return existing.projectId;

  const { id: projectId } = await as.send(createProject, { name: 'demo' });
  const production = await as.send(createEnvironment, { projectId, name: 'production' });
  const finance = await as.send(createEnvironment, { projectId, name: 'finance', protected: true });
  const add = async (
    { id: environmentId }: { id: string },
    name: string,
    given: Partial<ProcessRuntime>,
    env: Record<string, string>,
  ): Promise<string> => {
    const runtime = { kind: 'process' as const, command: ['node', `${name}.mjs`], cwd, ...given };
    const { id: app } = await as.send(createApp, { environmentId, name, runtime });
    await as.send(setEnvVars, { app, set: pairs(env) });
    await as.send(ACTION_OPERATIONS.deploy, { app, version: given.repository && FIRST_VERSION });
    if (given.port) await addCheck(as, app, given.port);
    return app;
  };

  const repository = await makeRepository(SAMPLES, join(dataDir, 'demo-repository'));
  const fromGit = repository && { repository, cwd: undefined };
  const storefront = await add(
    production,
    'storefront',
    { ...(await served()), ...fromGit },
    { SESSION_SECRET: randomToken() },
  );
  if (fromGit) {
    const set = pairs({ SESSION_SECRET: randomToken() });
    await as.send(configurePreviews, { app: storefront, enabled: true, set });
  }
  await addBilling(as, storefront);
  await add(production, 'worker', {}, { QUEUE_URL: queueUrl('orders') });
  await add(production, 'checkout', await served(), { PAYMENTS_API_KEY: randomToken() });
  await add(
    finance,
    'ledger',
    { command: ['node', 'worker.mjs'] },
    { QUEUE_URL: queueUrl('paid') },
  );
  return projectId;
}

async function addCheck(as: AsOwner, app: string, port: number): Promise<void> {
  const url = `http://127.0.0.1:${port}/health`;
  await as.send(createCheck, {
    app,
    check: { kind: 'uptime', name: 'Health', url, intervalSeconds: 10 },
  });
}

/** Its period ends at once, so that the ledger has a charge to show. The wallet lasts for years. */
async function addBilling(as: AsOwner, app: string): Promise<void> {
  await as.send(topUpWallet, { amount: 100_000, currency: 'EUR', reference: 'demo' });
  const periodEnd = new Date().toISOString();
  await as.send(updateApp, {
    app,
    billing: { plan: 'Starter', monthlyPrice: 900, currency: 'EUR', periodEnd },
  });
}

const pairs = (env: Record<string, string>): { name: string; value: string }[] =>
  Object.entries(env).map(([name, value]) => ({ name, value }));

const queueUrl = (queue: string): string => `amqp://worker:${randomToken(12)}@queue.test/${queue}`;

const served = async (): Promise<Partial<ProcessRuntime>> => ({
  port: await getPort({ host: '127.0.0.1' }),
  healthPath: '/health',
});
