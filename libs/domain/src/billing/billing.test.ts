import fc from 'fast-check';
import { Billed, DAY } from '../testing/billed.js';
import { agent, Given, PERSON } from '../testing/given.js';
import { decideBilling } from './billing.js';
import { quoteBilling } from './quote.js';
import { decideTopUp } from './wallet.js';
import { formatMoney } from './words.js';

function stoppedFor(days: number, billed = new Billed()) {
  billed.given.act('stop', PERSON);
  billed.given.settles().after(days * DAY);
  return billed;
}

describe('a stopped app is not charged', () => {
  test.each([agent(), PERSON])('a start by $type moves the end on, and says so', (actor) => {
    const billed = stoppedFor(3);
    expect(billed.given.act('start', actor)).toMatchObject({
      billing: {
        periodEnd: '1970-02-03T12:00:00.000Z',
        charged: true,
        summary: expect.stringMatching(/"Pro", at EUR 19.00 a month.* 1970-02-03\.$/),
      },
    });
    expect(billed.periodEnd).toBe('1970-02-03T12');
  });

  test('a repeat moves nothing, even when a person has stopped the app again', () => {
    const billed = stoppedFor(3);
    billed.given.act('start');
    billed.given.act('stop', PERSON);
    const { billing } = billed.given.settles().after(60).app;
    expect(billed.given.act('start')).toMatchObject({ repeat: true });
    expect(billed.app.billing).toEqual(billing);
  });

  test('a deploy moves it too, and a start that is cancelled loses no time', () => {
    const billed = stoppedFor(3);
    billed.given.act('start');
    billed.given.cancel();
    billed.given.after(2 * DAY).act('deploy', PERSON);
    expect(billed.periodEnd).toBe('1970-02-05T12');
  });

  test('its end may pass while it is stopped', () => {
    const billed = stoppedFor(0).topUp(5000).settlesAfter(90);
    expect([billed.app.state, billed.charges]).toEqual(['stopped', []]);
  });

  test('a quote counts no month of the stop either', () => {
    const { app, given } = stoppedFor(90);
    expect(quoteBilling(app, { plan: 'Max' }, given.now)).toMatchObject({
      months: 0,
      periodEnd: '1970-05-01T12:00:00.000Z',
    });
  });

  test('a new end counts from when it is set, and a new price forgets no stop', () => {
    const [moved, repriced] = [stoppedFor(3), stoppedFor(3)];
    moved.bill({ periodEnd: '1970-03-01T14:00:00+02:00' }).given.after(DAY).act('start');
    repriced.bill({ monthlyPrice: 1 }).given.after(DAY).act('start');
    expect([moved.periodEnd, repriced.periodEnd]).toEqual(['1970-03-02T12', '1970-02-04T12']);
  });

  test.each([{ periodEnd: null }, { monthlyPrice: 0 }])('with %j there is no charge', (terms) => {
    expect(stoppedFor(3, new Billed(terms)).given.act('start')).toMatchObject({
      billing: { charged: false, summary: 'There is no charge to resume.' },
    });
    const { app, charges } = new Billed(terms).settlesAfter(90);
    expect([app.state, charges]).toEqual(['running', []]);
  });
});

describe('at the end of the period', () => {
  test('each month that has begun is paid once, and the 31st outlives February', () => {
    const billed = new Billed().topUp(10_000).settlesAfter(100).settlesAfter(0);
    expect(billed.charges.map(({ period }) => period.end.slice(5, 13))).toEqual([
      '02-28T12',
      '03-31T12',
      '04-30T12',
    ]);
    expect(billed.wallet.balances).toEqual({ EUR: 4300 });
  });

  test('the 31st also outlives a short stop in February', () => {
    const billed = stoppedFor(1 / 24, new Billed().topUp(10_000).settlesAfter(31));
    billed.given.act('start');
    expect(billed.settlesAfter(30).periodEnd).toBe('1970-03-31T13');
  });

  test('an app that the wallet cannot pay for is unpaid, until a top-up buys a month from then', () => {
    const billed = new Billed().topUp(1899).topUp(5000, 'dollars', 'USD').settlesAfter(31);
    expect(billed.app).toMatchObject({ state: 'unpaid', job: { kind: 'stop' } });
    expect(billed.given.act('start', PERSON)).toMatchObject({ reason: 'unpaid' });

    billed.given.after(70 * DAY);
    expect(billed.topUp(1).settlesAfter(0).app).toMatchObject({
      state: 'running',
      job: { kind: 'start' },
    });
    expect([billed.periodEnd, billed.wallet.balances]).toEqual([
      '1970-05-12T00',
      { EUR: 0, USD: 5000 },
    ]);
  });

  test.each([
    [null, 'running'],
    [{ monthlyPrice: 0 }, 'running'],
    [{ periodEnd: '1971-01-01T00:00:00Z' }, 'running'],
    [{ autoRenew: false }, 'expired'],
    [{ plan: 'Other' }, 'unpaid'],
  ])('an unpaid app whose billing becomes %j is %s', (changes, state) => {
    expect(new Billed().settlesAfter(31).bill(changes).settlesAfter(0).app.state).toBe(state);
  });

  test("without autoRenew it expires, and a person's start buys one month", () => {
    const billed = new Billed({ autoRenew: false }).topUp(10_000).settlesAfter(31).settlesAfter(68);
    expect(billed.given.act('start')).toMatchObject({ reason: 'expired' });
    expect(billed.given.act('start', PERSON)).toMatchObject({
      billing: { periodEnd: '1970-05-10T00:00:00.000Z' },
    });
    expect([billed.settlesAfter(0).app.state, billed.periodEnd]).toEqual([
      'running',
      '1970-05-10T00',
    ]);
    expect([billed.settlesAfter(30).app.state, billed.charges.length]).toEqual(['expired', 1]);
  });

  test('if the wallet cannot pay for that month, a top-up does', () => {
    const billed = new Billed({ autoRenew: false }).settlesAfter(31);
    billed.given.act('start', PERSON);
    expect(billed.settlesAfter(0).settlesAfter(0).settlesAfter(1).app.state).toBe('unpaid');
    expect(billed.topUp(1900).settlesAfter(0).app.state).toBe('running');
  });

  test('an open job ends before the app is stopped', () => {
    const billed = new Billed();
    billed.given.act('restart');
    expect(billed.settlesAfter(31).app).toMatchObject({
      state: 'running',
      job: { status: 'succeeded' },
    });
    expect(billed.settlesAfter(0).app.state).toBe('unpaid');
  });
});

describe('an end in the past', () => {
  const PAST = '1970-03-10T12:00:00Z';
  /** On May 1, with March 10 to May 10 paid for. */
  function backdated() {
    const billed = new Billed({ periodEnd: null }).topUp(100_000).settlesAfter(120);
    return billed.bill({ periodEnd: PAST }).settlesAfter(0);
  }
  const monthsOf = ({ charges }: Billed) =>
    charges.map(({ period }) => `${period.start.slice(5, 10)} ${period.end.slice(5, 10)}`);
  const PAID = ['03-10 04-10', '04-10 05-10'];

  test.each([PAST, '1970-03-01T00:00:00Z', '1970-04-25T00:00:00Z', '1970-05-05T00:00:00Z'])(
    'saving %s charges no paid month again, and the next month is a whole one',
    (periodEnd) => {
      const billed = backdated().bill({ periodEnd }).settlesAfter(10);
      expect(monthsOf(billed)).toEqual([...PAID, '05-10 06-10']);
    },
  );

  test('nor does removing the billing first, or an empty wallet stop a paid app', () => {
    const terms = { plan: 'Pro', monthlyPrice: 1900, currency: 'GBP', periodEnd: PAST };
    const billed = backdated().bill(null).bill(terms).settlesAfter(0);
    expect([billed.app.state, monthsOf(billed)]).toEqual(['running', PAID]);
  });

  test('an earlier one charges only the months that were not paid for, as the quote says', () => {
    const [billed, changes] = [backdated(), { periodEnd: '1970-01-10T12:00:00Z' }];
    expect(quoteBilling(billed.app, changes, billed.given.now)).toEqual({
      months: 2,
      amount: 3800,
      currency: 'EUR',
      periodEnd: '1970-05-10T12:00:00.000Z',
    });
    billed.bill(changes).settlesAfter(0).bill(changes).settlesAfter(0);
    expect(monthsOf(billed)).toEqual([...PAID, '01-10 02-10', '02-10 03-10']);
  });

  test('the days that a stop has added stay paid for', () => {
    const billed = stoppedFor(3, backdated());
    billed.given.act('start');
    billed.bill({ periodEnd: PAST }).settlesAfter(0);
    expect([billed.periodEnd, monthsOf(billed)]).toEqual(['1970-05-13T12', PAID]);
  });

  test('without autoRenew it still ends the app, and a start uses the paid time', () => {
    const billed = backdated().bill({ periodEnd: PAST, autoRenew: false }).settlesAfter(0);
    expect(billed.app.state).toBe('expired');
    expect(billed.given.act('start', PERSON)).toMatchObject({
      billing: { summary: expect.stringContaining('1970-05-10 is paid for already') },
    });
    expect(monthsOf(billed.settlesAfter(0))).toEqual(PAID);
  });

  test('no run of ends, stops and removals pays for any time twice', () => {
    const step = fc.oneof(
      fc.record({ days: fc.nat(70) }),
      fc.record({ endsOnDay: fc.nat(400), afresh: fc.boolean() }),
      fc.record({ action: fc.constantFrom('stop', 'start') }),
    );
    fc.assert(
      fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), (steps) => {
        const billed = new Billed().topUp(1e9);
        for (const each of steps) {
          if ('days' in each) billed.settlesAfter(each.days);
          else if ('action' in each) billed.given.act(each.action, PERSON);
          else {
            if (each.afresh) billed.bill(null);
            const periodEnd = new Date(each.endsOnDay * DAY * 1000).toISOString();
            billed.bill({ plan: 'Pro', monthlyPrice: 1900, currency: 'EUR', periodEnd });
          }
        }
        const bounds = billed.charges
          .map(({ period }) => period)
          .toSorted((one, other) => one.start.localeCompare(other.start))
          .flatMap(({ start, end }) => [start, end]);
        expect(bounds).toEqual(bounds.toSorted());
      }),
      { seed: 8 },
    );
  });
});

test('a made-up currency is refused, unless an earlier version let an app be billed in it', () => {
  const billed = new Billed();
  const topUp = { amount: 500, currency: 'EUE', reference: 'a' };
  const refused = { reason: 'invalid-arguments', message: expect.stringContaining('EUE is not') };
  expect(decideTopUp(billed.wallet, topUp)).toMatchObject(refused);
  expect(decideBilling(billed.app, { currency: 'EUE' })).toMatchObject(refused);

  const billing = { ...billed.app.billing!, currency: 'EUE' };
  billed.given.record([{ type: 'billing.configured', billing }], PERSON);
  expect(decideBilling(billed.app, { plan: 'Max', currency: 'EUE' })).toHaveLength(1);
  expect(decideTopUp(billed.wallet, topUp, undefined, ['EUE'])).toHaveLength(1);
  expect(decideTopUp(billed.wallet, topUp, topUp)).toEqual([]);
  expect(formatMoney(500, 'EUE')).toBe('EUE 5.00');
});

test('billing cannot begin without its terms', () => {
  expect(decideBilling(new Given().app, { plan: 'Pro' })).toMatchObject({
    reason: 'invalid-arguments',
  });
});

test('a reference stands for one top-up, and a balance has a limit', () => {
  const { wallet } = new Billed().topUp(1e15);
  const topUp = { amount: 1, currency: 'EUR', reference: 'a' };
  expect(decideTopUp(wallet, topUp, topUp)).toEqual([]);
  expect(decideTopUp(wallet, topUp, { ...topUp, amount: 2 })).toMatchObject({
    reason: 'idempotency-conflict',
  });
  expect(decideTopUp(wallet, topUp)).toMatchObject({ reason: 'wrong-state' });
});

test('minor units are those of the currency', () => {
  expect(['EUR', 'JPY', 'KWD'].map((currency) => formatMoney(1900, currency))).toEqual([
    'EUR 19.00',
    'JPY 1,900',
    'KWD 1.900',
  ]);
});

test('whatever happens, the ledger adds up, is never overdrawn, and pays for no time twice', () => {
  const step = fc.oneof(
    fc.record({ days: fc.nat(70) }),
    fc.record({ amount: fc.integer({ min: 1, max: 6000 }), reference: fc.nat(12) }),
    fc.record({ action: fc.constantFrom('stop', 'start', 'restart', 'deploy') }),
    fc.record({ terms: fc.record({ monthlyPrice: fc.nat(3000), autoRenew: fc.boolean() }) }),
    fc.constant({ cancel: true }),
  );
  fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
      const billed = new Billed();
      const paidIn = new Map<number, number>();
      for (const each of steps) {
        if ('days' in each) billed.settlesAfter(each.days);
        else if ('action' in each) billed.given.act(each.action, PERSON);
        else if ('terms' in each) billed.bill(each.terms);
        else if ('cancel' in each) billed.given.cancel();
        else {
          billed.topUp(each.amount, String(each.reference));
          if (!paidIn.has(each.reference)) paidIn.set(each.reference, each.amount);
        }
        const sum = (amounts: number[]) => amounts.reduce((one, other) => one + other, 0);
        const { EUR: balance = 0 } = billed.wallet.balances;
        expect(balance).toBe(
          sum([...paidIn.values()]) - sum(billed.charges.map(({ amount }) => amount)),
        );
        expect(balance).toBeGreaterThanOrEqual(0);
      }
      const bounds = billed.charges.flatMap(({ period }) => [period.start, period.end]);
      expect(bounds).toEqual(bounds.toSorted());
      const { app, given } = billed.settlesAfter(0).settlesAfter(0);
      expect(app.state !== 'running' || app.billing!.periodEnd! > given.now).toBe(true);
    }),
    { seed: 8 },
  );
});
