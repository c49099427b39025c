import fc from 'fast-check';
import { hidingNames, Mask } from './index.js';
import { byAgent, byPerson, maskOf } from './testing/masks.js';

describe('what follows a secret-looking name is hidden', () => {
  test.each([
    ['serve --password=hunter2 --port 80', 'serve --password=•••••• --port 80'],
    ['serve --db-password hunter2 -v', 'serve --db-password •••••• -v'],
    ['--password hunter2 --port=3000', '--password •••••• --port=3000'],
    ['api_key: Xk29fj', 'api_key: ••••••'],
    ['requirepass hunter2', 'requirepass ••••••'],
    ['{"token":"a b c","user":"ann"}', '{"token":"••••••","user":"ann"}'],
  ])('in any text: %s', async (text, masked) => {
    expect(await maskOf().text(text)).toBe(masked);
    expect(await maskOf().text(text, { isSettings: true })).toBe(masked);
  });

  test.each([
    'password open sesame',
    'db.password = hunter2',
    'password: |\n  hunter2\n  sesame',
    '- name: DB_PASSWORD\n  value: hunter2',
    '<password>hunter2</password>',
    'redis-cli -a hunter2 ping',
    'mysqladmin ping -uroot -phunter2',
    'curl -u admin:hunter2 localhost',
    '\uFEFFpassword: hunter2\r\n',
  ])('in a command or a file: %j', async (text) => {
    expect(await maskOf().text(text, { isSettings: true })).not.toMatch(/hunter2|sesame/);
  });

  test.each([
    'failed to fetch token: unexpected status 503',
    'password authentication failed for user shop',
    'token_count=512 secretName=db',
    'require_password: false',
    'proxy_pass http://api:8080;',
    '--password=$(DB_PASSWORD)',
  ])('but not in: %s', async (text) => {
    expect(await maskOf().text(text)).toBe(text);
  });
});

describe('a hidden value', () => {
  const named = (name: string, value: string) => ({ ...byPerson(value), name });
  const host = named('DB_HOST', 'db.internal');

  test('says whose it is, unless the line does', async () => {
    expect(await new Mask([host]).text('ENOTFOUND db.internal')).toBe('ENOTFOUND ••••••(DB_HOST)');
    expect(await new Mask([host]).text('DB_HOST=db.internal')).toBe('DB_HOST=••••••');
  });

  test('does not say that a word of a sentence is a password', async () => {
    const mask = new Mask([named('DB_PASSWORD', 'postgres')]);
    expect(await mask.text('connecting to postgres')).toBe('connecting to ••••••');
  });

  test('looks the same for a right guess and a wrong one', async () => {
    const secret = fc.stringMatching(/^[A-Z]\d[A-Za-z\d]{6,20}$/);
    await fc.assert(
      fc.asyncProperty(secret, secret, async (right, wrong) => {
        const seen = (stored: string) =>
          new Mask([named('API_HOST', stored), { ...byAgent(right), name: 'GUESS' }]).text(
            `got ${right} here`,
          );
        expect(await seen(right)).toBe(await seen(wrong));
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

test('names outside a grant are hidden as words and in host names', async () => {
  const text = 'db: refused by db-0.db.shop.svc, GET /db, dbx';
  expect(await hidingNames(maskOf(), ['db']).text(text)).toBe(
    '••••••: refused by ••••••.••••••.shop.svc, GET /db, dbx',
  );
});
