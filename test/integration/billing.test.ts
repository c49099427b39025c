import { backdateStop } from '../support/backdate.js';
import { useBelay } from '../support/integration.js';
import { billingOf, inDays } from '../support/billing.js';
import type { Json } from '../support/json.js';
import type { SampleApp } from '../support/sample-app.js';
import { eventually, times } from '../support/wait.js';

const belay = useBelay();
const { read, bill, topUp, ledgerIn } = billingOf(belay);

const expectSettled = (app: SampleApp, state: string) =>
  eventually(async () => {
    expect(await read(app)).toMatchObject({ state, job: { status: 'succeeded' } });
    expect(app.alive()).toHaveLength(state === 'running' ? 1 : 0);
  });

test('an app says nothing of billing until it has some, and no charge if it has no period or price', async () => {
  const app = await belay.addApp();
  const startAgain = async () => {
    await belay.act(app, 'stop');
    const agent = await belay.connect();
    const answer = await agent.call('start_app', { app: app.id });
    await agent.ended(answer);
    return answer;
  };
  expect(JSON.stringify([await startAgain(), await read(app)])).not.toMatch(/billing|charge/i);
  for (const terms of [{ periodEnd: null }, { monthlyPrice: 0 }]) {
    await bill(app, 'SEK', terms);
    expect(await startAgain()).toMatchObject({
      message: expect.stringContaining('no charge'),
      billing: { charged: false },
    });
  }
  expect(await ledgerIn('SEK')).toEqual([]);
  expect(await belay.owner.patch(`/apps/${app.id}`, { billing: null })).not.toHaveProperty(
    'billing',
  );
});

test('an empty wallet stops the app as unpaid, and a top-up starts it by itself', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  await bill(app, 'EUR');
  await expectSettled(app, 'unpaid');
  expect(await agent.call('start_app', { app: app.id })).toMatchObject({ reason: 'unpaid' });
  expect((await agent.call('diagnose_app', { app: app.id })).nextStep).toContain('by itself');

  const credited = await times(4, () => topUp(2000, 'EUR'));
  expect(credited.filter(({ repeat }) => !repeat)).toHaveLength(1);
  await expectSettled(app, 'running');
  const { billing, job } = await read(app);
  expect(job).toMatchObject({ kind: 'start', actor: { type: 'system' } });
  expect(await ledgerIn('EUR')).toMatchObject([
    { kind: 'top-up', amount: 2000, balance: 2000 },
    {
      kind: 'charge',
      amount: -1900,
      balance: 100,
      period: { appId: app.id, start: job.createdAt, end: billing.periodEnd },
    },
  ]);
  await eventually(() =>
    expect(belay.mailbox.about(`${app.name} is unpaid`)).toMatchObject([
      { text: expect.stringMatching(/EUR 19\.00.*\/settings\/wallet/s) },
    ]),
  );
  expect((await belay.owner.get('/deliveries')).items).toContainEqual(
    expect.objectContaining({ type: 'app.unpaid' }),
  );
});

test('an agent cannot start an expired app, and a person can', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect(), topUp(5000, 'GBP')]);
  await bill(app, 'GBP', { autoRenew: false });
  await expectSettled(app, 'expired');
  expect(await agent.call('start_app', { app: app.id })).toMatchObject({ reason: 'expired' });
  await eventually(() => expect(belay.mailbox.about(`${app.name} has expired`)).toHaveLength(1));
  expect((await belay.owner.get('/deliveries')).items).toContainEqual(
    expect.objectContaining({ type: 'app.expired' }),
  );

  const { billing } = await belay.owner.post(`/apps/${app.id}/actions`, { action: 'start' });
  await eventually(async () => expect((await read(app)).billing.periodEnd).toBe(billing.periodEnd));
  await expectSettled(app, 'running');
  expect((await ledgerIn('GBP')).map(({ amount }: Json) => amount)).toEqual([5000, -1900]);
});

test('apps that share a wallet never spend the same money', async () => {
  const [apps] = await Promise.all([times(3, () => belay.addApp()), topUp(3800, 'CHF')]);
  await Promise.all(apps.map((app) => bill(app, 'CHF')));
  await eventually(async () => {
    const states = (await Promise.all(apps.map(read))).map(({ state }) => String(state));
    expect(states.sort()).toEqual(['running', 'running', 'unpaid']);
  });
  expect((await ledgerIn('CHF')).map(({ balance }: Json) => balance)).toEqual([3800, 1900, 0]);
});

test('a start after three days stopped moves the end on by three days, and a repeat moves nothing', async () => {
  const [app, agent] = await Promise.all([belay.addApp(), belay.connect()]);
  const periodEnd = inDays(10);
  await bill(app, 'EUR', { periodEnd });
  await belay.act(app, 'stop');
  const stoppedAt = await backdateStop(belay, app, 3);

  const answer = await agent.call('start_app', { app: app.id });
  const { createdAt } = await agent.ended(answer);
  const moved = new Date(
    Date.parse(periodEnd) + Date.parse(createdAt) - Date.parse(stoppedAt),
  ).toISOString();
  expect(answer.billing).toMatchObject({
    plan: 'Pro',
    monthlyPrice: 1900,
    periodEnd: moved,
    charged: true,
  });
  expect(answer.message).toMatch(new RegExp(`"Pro", at EUR 19.00 a month.* ${moved.slice(0, 10)}`));
  expect(await agent.call('start_app', { app: app.id })).toMatchObject({ repeat: true });
  expect((await agent.call('get_app', { app: app.id })).app.billing.periodEnd).toBe(moved);
});

test('an end two months back is quoted, and charged once however often it is saved', async () => {
  const [app] = await Promise.all([belay.addApp(), topUp(100_000, 'DKK')]);
  const terms = { plan: 'Pro', monthlyPrice: 1900, currency: 'DKK', periodEnd: inDays(-45) };
  const quote = () => belay.owner.post(`/apps/${app.id}/billing/quote`, terms);
  const { periodEnd, ...due } = await quote();
  expect(due).toEqual({ months: 2, amount: 3800, currency: 'DKK' });
  expect(await read(app)).not.toHaveProperty('billing');

  for (const _ of ['once', 'again']) {
    await bill(app, 'DKK', terms);
    await eventually(async () => expect((await read(app)).billing.periodEnd).toBe(periodEnd));
    expect(await ledgerIn('DKK')).toHaveLength(3);
    expect(await quote()).toMatchObject({ months: 0, amount: 0, periodEnd });
  }
});

test('the wallet says which apps are unpaid, and what would start them', async () => {
  const [apps] = await Promise.all([times(2, () => belay.addApp()), topUp(500, 'PLN')]);
  for (const app of apps) await bill(app, 'PLN');
  for (const app of apps) await expectSettled(app, 'unpaid');

  const { unpaid, missing, currencies } = await belay.owner.get('/wallet');
  expect(unpaid.filter(({ currency }: Json) => currency === 'PLN')).toEqual(
    apps.map(({ id, name }) => ({
      app: { id, path: `shop/production/${name}` },
      amount: 1900,
      currency: 'PLN',
    })),
  );
  expect(missing).toContainEqual({ currency: 'PLN', amount: 3300 });
  expect(currencies).toContain('PLN');
  expect((await belay.owner.get('/apps?state=unpaid')).items).toHaveLength(unpaid.length);
});

test('only an owner sets billing or sees the wallet, and bad input is named', async () => {
  const app = await belay.addApp({ deploy: false });
  const billing = { plan: 'Pro', monthlyPrice: 1900, currency: 'EUR' };
  const payment = { amount: 1, currency: 'NOK' };
  const { key } = await belay.owner.post('/personal-keys', { readOnly: true });
  for (const person of [
    await belay.addMember('admin'),
    belay.anonymous.with({ authorization: `Bearer ${key}` }),
  ]) {
    const replies = await Promise.all([
      person.request('PATCH', `/apps/${app.id}`, { billing }),
      person.request('PATCH', `/apps/${app.id}`, { billing: null }),
      person.request('GET', '/wallet'),
      person.request('GET', '/wallet/ledger'),
      person.request('POST', '/wallet/top-ups', { ...payment, reference: 'a' }),
    ]);
    expect(replies.map(({ body }) => body.reason)).toEqual(replies.map(() => 'permission'));
  }

  const refusalOf = async (method: string, path: string, body: object) =>
    (await belay.owner.request(method, path, body)).body.detail;
  for (const bad of [
    { monthlyPrice: 19.5 },
    { monthlyPrice: -1 },
    { currency: 'euro' },
    { periodEnd: '0026-01-01T00:00:00Z' },
  ]) {
    expect(
      await refusalOf('PATCH', `/apps/${app.id}`, { billing: { ...billing, ...bad } }),
    ).toContain(`billing.${Object.keys(bad)[0]}:`);
  }
  expect(await refusalOf('POST', '/wallet/top-ups', payment)).toContain('reference: Must be given');
  const madeUp = { amount: 500, currency: 'EUE', reference: 'typo' };
  expect(await refusalOf('POST', '/wallet/top-ups', madeUp)).toContain('EUE is not a currency');
  const keyed = belay.owner.with({ 'idempotency-key': 'payment-1' });
  await times(2, () => keyed.post('/wallet/top-ups', payment));
  expect(
    await refusalOf('POST', '/wallet/top-ups', { ...payment, amount: 2, reference: 'payment-1' }),
  ).toContain('another top-up');
  expect(await ledgerIn('NOK')).toMatchObject([{ reference: 'payment-1', balance: 1 }]);
});
