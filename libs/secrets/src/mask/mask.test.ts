import { hash } from 'node:crypto';
import { inspect } from 'node:util';
import { Mask } from './index.js';
import { byAgent, byPerson, maskOf } from './testing/masks.js';

describe('cleaning', () => {
  test.each([
    ['colours', '\x1b[1;31merror\x1b(B\x1b[m', 'error'],
    ['hyperlinks', '\x1b]8;;http://x\x07link\x1b]8;;\x1b\\', 'link'],
    ['controls, but not tabs or newlines', 'a\0b\x07\r\n\tc\x7f\x85', 'ab\n\tc'],
    ['lone surrogates, but not pairs', 'a\ud800b😀\udc00', 'ab😀'],
    ['invisible and reordering characters', 'a\u200bb\u202ec\u{e0041}', 'abc'],
    ['no more than a stray ESC', '\x1bhello\x1b]0;title\nnext\x07', 'hello]0;title\nnext'],
  ])('removes %s', async (_, text, expected) => {
    expect(await maskOf().text(text)).toBe(expected);
  });
});

describe('a secret is hidden', () => {
  test.each([
    ['inside JSON', 'foo"bar_secret_value', '{"a":"foo\\"bar_secret_value"}', '{"a":"••••••"}'],
    ['at six characters', 'abc123', 'xabc123x', 'x••••••x'],
    ['before a combining mark', 'hunter2e', 'hunter2e\u0301', '••••••\u0301'],
    ['with controls of its own', 'ab\x01\x1b[0mcd\x02ef', 'ab\x01\x1b[0mcd\x02ef!', '••••••!'],
    ['with CRLF between short lines', 'abc\r\ndef', '<abc\r\ndef>', '<••••••\n••••••>'],
    ['without its trailing newline', 'hunter2\n', 'is hunter2.', 'is ••••••.'],
    ['when wrapped', 'hunter22', 'is hunt\n  er22.', 'is ••••••\n••••••.'],
    ['in Latin-1 base64', 'pässwört', `x ${btoa('pässwört')} y`, 'x •••••• y'],
    ['by Rust', 'pass\u200bword', '"pass\\u{200b}word"', '"••••••"'],
    ['decoded, if kept in base64', btoa('open sesame'), 'is open sesame.', 'is ••••••.'],
    ['when truncated', 'Xk29fjQ81LmZ04pRt7', 'key=Xk29fjQ81Lm (cut)', 'key=•••••• (cut)'],
    ['when only its start shows', 'Xk29fjQ81LmZ04pRt7', 'key=Xk29fj… ok', 'key=••••••… ok'],
    ['when only its end shows', 'Xk29fjQ81LmZ04pRt7', 'key=***04pRt7 ok', 'key=***•••••• ok'],
    ['when cut inside an escape', 'Xk29fj/81LmZ04', 'key=Xk29fj%2', 'key=••••••'],
    [
      'across the chunks of a scan',
      'hunter2',
      `${' '.repeat(16_381)}hunter2`,
      `${' '.repeat(16_381)}••••••`,
    ],
  ])('%s', async (_, secret, text, expected) => {
    expect(await maskOf(secret).text(text)).toBe(expected);
  });

  test('along with one that overlaps it', async () => {
    expect(await maskOf('abcdefgh', 'efghijkl').text('<abcdefghijkl>')).toBe('<••••••>');
  });

  test('in the longest value, and in endless repetition', async () => {
    const long = Array.from({ length: 8000 }, (_, index) => `word ${index}`).join(' ');
    const masked = await maskOf(long, 'x'.repeat(65_536)).text(`<${long}> ${'x'.repeat(200_000)}`);
    expect(masked).toBe('<••••••> ••••••');
  });

  test('from whoever logs the mask itself', () => {
    expect(inspect(maskOf('hunter2'), { depth: null })).not.toContain('hunter2');
  });
});

describe('a part of a structured value is hidden', () => {
  test.each([
    ['postgres://app:hunter2@db/shop', 'hunter2'],
    ['postgres://app:p%40ss%2Fword@db/shop', 'p@ss/word'],
    ['postgres://app:p@ss/word@db/shop', 'p@ss/word'],
    ['redis://:hunter2@cache:6379', 'hunter2'],
    ['mongodb://app:hunter2@one:27017,two:27017/shop', 'hunter2'],
    ['https://0a1b2c3d@errors.example/7', '0a1b2c3d'],
    ['https://api.example/v1?region=europe&key=hunter2', 'hunter2'],
    ['https://chat.example/hooks/Xk29fjQ81LmZ04pRt7', 'Xk29fjQ81LmZ04pRt7'],
    ['jdbc:sqlserver://db;user=app;password=hunter2', 'hunter2'],
    ['app:hunter2@tcp(db:3306)/shop', 'hunter2'],
    ["host=db password='it\\'s a secret' user=app", "it's a secret"],
    ['Server=db;User Id=app;Password={semi;colon}', 'semi;colon'],
    ['Server=db;Password=open sesame;User Id=app', 'open sesame'],
    ['{"db":{"keys":["swordfish"]}}', 'swordfish'],
    ['{"url":"amqp://app:hunter2@mq"}', 'hunter2'],
    [`{"auths":{"r.example":{"auth":"${btoa('ci:hunter2')}"}}}`, 'hunter2'],
    ['first line\r\n  second line\r\n', 'second line'],
    ['db:\n  password: open sesame\n', 'open sesame'],
    ['Bearer hunter2', 'hunter2'],
    ['new-key-2,old-key-1', 'old-key-1'],
  ])('%j', async (value, part) => {
    expect(await maskOf(value).text(`saw <${part}> here`)).toBe('saw <••••••> here');
  });
});

test('ordinary text stays readable', async () => {
  const mask = maskOf(
    'postgres://shopper:hunter2@localhost:5432/storefront?sslmode=require',
    'host=localhost user=shopper dbname=storefront password=hunter2',
    '{"host":"localhost","type":"postgres"}',
    '/app/node_modules/.bin',
    'cache.default.svc.cluster.local',
    '2026-01-02T03:04:05Z',
    'production',
    'short',
    '        ',
    '',
  );
  const text = [
    '2026-01-02T03:04:59Z postgres at localhost:5432/storefront did require shopper to sign in',
    '        at run (/app/node_modules/pg/index.js:1:1) 100% "a\\"b" &amp; 日本語 short',
    'mail.default.svc.cluster.local is down',
    'GET /products',
  ].join('\n');
  expect(await mask.text(text)).toBe(text);
});

test('each of 2,000 secrets is hidden, though it is wrapped over two lines', async () => {
  const values = Array.from({ length: 2000 }, (_, index) => hash('md5', `${index}`, 'base64url'));
  const log = values.map((value) => `<${value.slice(0, 5)}\n${value.slice(5)}>`).join(' ');
  expect(await new Mask(values.map((value) => byPerson(value))).text(log)).toBe(
    values.map(() => '<••••••\n••••••>').join(' '),
  );
});

describe('values that agents set', () => {
  test.each([
    ['a person', [byAgent('pw=hun'), byPerson('hunter2')]],
    ['an agent, earlier', [byAgent('hunter2'), byAgent('pw=hun')]],
  ])('do not match across a secret set by %s', async (_, secrets) => {
    expect(await new Mask(secrets).text('pw=hunter2 ok')).toBe('pw=•••••• ok');
  });

  test.each(['password=h', 'password=x'])('hide the same, right or wrong: %s', async (guess) => {
    const mask = new Mask([byPerson('hunter2'), byAgent(guess)]);
    expect(await mask.text('got password=hunter2 ok')).toBe('got •••••• ok');
  });

  test('still match elsewhere', async () => {
    const mask = new Mask([byPerson('hunter2'), byAgent('pw=hun')]);
    expect(await mask.text('pw=hunter2 pw=hunch')).toBe('pw=•••••• ••••••ch');
  });

  test('stay hidden on both sides of an older secret that they hold', async () => {
    const value = 'Xk29fj-production-Q81LmZ04pRt7w';
    const mask = new Mask([byPerson('production'), byAgent(value)]);
    expect(await mask.text(`key ${value} ok`)).toBe('key •••••• ok');
  });
});
