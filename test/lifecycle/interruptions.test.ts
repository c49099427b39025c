import { pairs, useBelay } from '../support/belay.js';
import { billingOf, inDays } from '../support/billing.js';
import type { Json } from '../support/json.js';
import { AS_SERVICES } from '../support/shapes.js';
import { eventually } from '../support/wait.js';

// Plans, charges and calls that a crash or a pause cuts into. For jobs and apps, see recovery.test.ts.

const belay = useBelay();
const { read, bill, topUp, ledgerIn } = billingOf(belay);

test('a crash between steps loses none and repeats none, and ended plans keep no values', async () => {
  const { id: environmentId } = await belay.addEnvironment('live', { protected: true });
  const reader = await belay.connect({ role: 'reader' });
  const app = await belay.addApp({ environmentId });
  const { plan } = await reader.call('request_plan', {
    environment: 'live',
    steps: ['A', 'B', 'C'].map((name) => ({
      app: app.id,
      action: 'env',
      set: pairs({ [name]: name }),
    })),
  });
  await belay.owner.post(`/plans/${plan.id}/apply`);
  const { job } = (await belay.owner.get(`/plans/${plan.id}`)).steps[0];
  await belay.owner.ended({ job });
  await belay.stop('SIGKILL');
  await belay.start();

  expect((await reader.planEnded(plan)).status).toBe('applied');
  expect((await app.ask()).env).toMatchObject({ A: 'A', B: 'B', C: 'C' });
  expect(app.starts()).toHaveLength(4);
  expect(await belay.withDatabase((sql) => sql('SELECT plan_id FROM plan_values'))).toEqual([]);
}, 240_000);

test('each month is charged once, through a crash, a long absence and a rebuild of the views', async () => {
  const [app] = await Promise.all([belay.addApp(), topUp(100_000, 'USD')]);
  const year = new Date().getUTCFullYear() - 1;
  await bill(app, 'USD', { periodEnd: `${year}-01-31T09:00:00Z` });
  await belay.stop('SIGKILL', 'operations');
  await belay.start();
  await eventually(async () => expect((await read(app)).billing.periodEnd > inDays(0)).toBe(true));

  const ledger = await ledgerIn('USD');
  const charges: Json[] = ledger.slice(1);
  const lastOfMonth = (month: number) => new Date(Date.UTC(year, month + 1, 0, 9)).toISOString();
  expect(charges.length).toBeGreaterThanOrEqual(12);
  expect(charges.map(({ period, balance }) => [period.start, period.end, balance])).toEqual(
    charges.map((_, month) => [
      lastOfMonth(month),
      lastOfMonth(month + 1),
      100_000 - 1900 * (month + 1),
    ]),
  );
  expect(charges.at(-1).period.start <= inDays(0)).toBe(true);

  const { billing } = await read(app);
  expect(await belay.withDatabase(() => belay.cli(['admin', 'rebuild-views']))).toMatchObject({
    code: 0,
  });
  expect([await ledgerIn('USD'), (await read(app)).billing]).toEqual([ledger, billing]);
  expect((await belay.owner.get('/wallet')).balances).toContainEqual({
    currency: 'USD',
    amount: charges.at(-1).balance,
  });
}, 180_000);

if (AS_SERVICES) {
  // Last, since it shortens the gateways' time limit.
  test('a command that commits after its call timed out adds a second row under the same id', async () => {
    await belay.stop('SIGTERM', 'gateway');
    belay.env.BELAY_CALL_TIMEOUT_SECONDS = '8';
    await belay.start();
    const { id: app } = await belay.addApp({ deploy: false });
    const agent = await belay.connect();
    const signalAll = (signal: NodeJS.Signals) =>
      belay.running('operations').forEach(({ child }) => child.process.kill(signal));
    signalAll('SIGSTOP');
    const late = await agent
      .call('set_env_vars', { app, set: pairs({ A: '1' }) })
      .finally(() => signalAll('SIGCONT'));

    await eventually(async () =>
      expect((await belay.owner.get(`/audit?callId=${late.auditId}`)).items).toMatchObject([
        { outcome: 'succeeded' },
        { reason: 'timeout' },
      ]),
    );
    expect((await agent.call('list_env_vars', { app })).envVersion).toBe(1);
  }, 180_000);
}
