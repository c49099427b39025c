import { links } from '#contracts';
import { useBelay } from '../support/belay.js';
import { billingOf, inDays } from '../support/billing.js';
import { eventually } from '../support/wait.js';
import {
  button,
  dialog,
  expectText,
  field,
  link,
  panel,
  PHONE,
  rows,
  useBrowser,
} from './browser.js';
import { expectSound } from './looks.js';

const belay = useBelay();
const open = useBrowser(belay);
const { read, bill, topUp, ledgerIn } = billingOf(belay);

test.each([
  ['en-GB', 'GBP', '1,5', '1,000', '£1,000.00'],
  ['de-DE', 'CHF', '1.5', '1.000', /1\.000,00.CHF/],
])(
  'in %s a top-up is read as it is written, and shown before it is booked',
  async (locale, currency, unclear, thousand, shown) => {
    const page = await open(links.wallet(), { ...PHONE, locale });
    await button(page, 'Top up').click();
    const tryWith = async (amount: string, code: string) => {
      await field(page, 'Amount').fill(amount);
      await field(page, 'Currency').fill(code);
      await button(dialog(page), 'Top up').click();
    };
    await tryWith(unclear, currency);
    await expectText(dialog(page), 'Write a number');
    await tryWith('5', 'EUE');
    await expectText(dialog(page), 'EUE is not a currency');
    await tryWith('0', currency);
    await expectText(dialog(page), 'The least is');
    await tryWith(thousand, currency);
    await expectText(dialog(page), shown);
    await expectSound(page, `top-up-${locale}`);
    expect(await ledgerIn(currency)).toEqual([]);

    await button(dialog(page), 'Yes, top up').click();
    await expectText(panel(page, 'Wallet'), shown);
    expect(await ledgerIn(currency)).toMatchObject([{ amount: 100_000 }]);
  },
);

test('an end in the past shows its total first, and costs nothing when it is saved again', async () => {
  const [app] = await Promise.all([belay.addApp(), topUp(1_000_000, 'USD')]);
  const page = await open(`${links.app(app.id)}/settings`, {
    ...PHONE,
    locale: 'en-US',
    timezoneId: 'UTC',
  });
  const end = inDays(-45).slice(0, 16);
  await button(page, 'Set up billing').click();
  await field(page, 'Plan').fill('Pro');
  await field(page, 'Monthly price').fill('1,200');
  await field(page, 'Currency').fill('USD');
  await field(page, 'Period ends').fill(end);
  await button(dialog(page), 'Save').click();
  await expectText(dialog(page), /\$1,200.00.* pays \$2,400.00 now, for 2 months/);
  await expectSound(page, 'past-end');
  await button(dialog(page), 'Yes, save').click();
  await eventually(async () => expect(await ledgerIn('USD')).toHaveLength(3));

  await button(page, 'Change billing').click();
  await field(page, 'Period ends').fill(end);
  await button(dialog(page), 'Save').click();
  await expectText(dialog(page), 'Nothing is charged');
});

test('an unpaid app needs you, and the wallet says which it is and what is missing', async () => {
  const [app] = await Promise.all([belay.addApp(), topUp(400, 'EUR')]);
  await bill(app, 'EUR');
  const { path } = await read(app);
  const page = await open('/', { ...PHONE, locale: 'en-US' });
  await expectText(rows(panel(page, 'Needs you'), path), 'cannot pay €19.00');
  await expectSound(page, 'needs-unpaid');

  await link(panel(page, 'Needs you'), path).click();
  const unpaid = panel(page, 'Stopped as unpaid');
  await expectText(unpaid, 'Top up €15.00');
  await expectText(rows(unpaid, path), '€19.00 a month');
  await expectSound(page, 'wallet-unpaid');
  await button(page, 'Top up').click();
  expect(await field(page, 'Currency').inputValue()).toBe('EUR');
});

test('a balance in a made-up currency, as version 0.1.0 stored it, still shows', async () => {
  await topUp(1, 'NOK');
  await belay.withDatabase((sql) =>
    sql(`UPDATE wallets SET state = jsonb_set(state, '{balances,EUE}', '500')`),
  );
  await expectText(panel(await open(links.wallet(), { locale: 'en-US' }), 'Wallet'), /EUE.5\.00/);
});
