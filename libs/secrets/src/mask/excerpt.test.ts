import { excerpt } from './index.js';
import { logOf, maskOf, token } from './testing/masks.js';

const mask = maskOf('hunter2', 'ab\ncd\nef');

test.each([
  ['all', 'a\nb', { lines: 2 }, { logs: 'a\nb', lines: 2, cut: false }],
  ['the last lines', 'a\nb\nc', { lines: 2 }, { logs: 'b\nc', lines: 2, cut: true }],
  [
    'a literal in any case',
    'É.(\néx(',
    { lines: 1, search: 'é.(' },
    { logs: 'É.(', lines: 1, cut: false },
  ],
  [
    'nothing for a secret',
    'is hunter2',
    { lines: 9, search: 'is h' },
    { logs: '', lines: 0, cut: false },
  ],
  [
    'the error after a long row of dots',
    `Seeding${'.'.repeat(5000)}Error: disk is full`,
    { lines: 1 },
    { logs: 'Seeding........[… 4992 characters cut …]Error: disk is full', lines: 1, cut: true },
  ],
  ['no line of a secret', 'ab\ncd\nef', { lines: 1 }, { logs: '••••••', lines: 1, cut: true }],
])('gives %s', async (_, text, query, expected) => {
  expect(await excerpt(logOf(text), mask, query)).toMatchObject(expected);
});

test('an empty log has no lines', async () => {
  const answer = await excerpt({ lines: [], cutAtStart: false }, mask, { lines: 9 });
  expect(answer).toEqual({ logs: '', lines: 0, times: [], cut: false });
});

test('a line without a time is as old as the one before it', async () => {
  const lines = [
    { at: '2026-01-01T09:00:00Z', text: 'old' },
    { at: null, text: 'old too' },
    { at: '2026-01-01T10:00:00.000000001Z', text: 'new' },
    { at: null, text: 'new too' },
  ];
  const query = { lines: 9, since: new Date('2026-01-01T10:00:00Z') };
  expect(await excerpt({ lines, cutAtStart: true }, mask, query)).toEqual({
    logs: 'new\nnew too',
    lines: 2,
    times: ['2026-01-01T10:00:00.000000001Z', null],
    cut: false,
  });
});

test('a line that lost its start is left out, as it may open with the rest of a token', async () => {
  const log = logOf(`${token('', 30)} was used\nnext`, true);
  expect(await excerpt(log, mask, { lines: 9 })).toMatchObject({
    logs: 'next',
    lines: 1,
    cut: true,
  });
});

test('an overlong line shows the part that was searched for', async () => {
  const log = logOf(`${'😀'.repeat(5000)} needle ${'😀'.repeat(5000)}`);
  const { logs } = await excerpt(log, mask, { lines: 9, search: 'needle' });
  expect(logs).toMatch(/^\[… \d+ characters cut …\].+ needle .+\[… \d+ characters cut …\]$/);
  expect(logs.isWellFormed()).toBe(true);
});

test('100,000 lines and one of 2 MB give a bounded answer that says it was cut', async () => {
  const log = logOf(`${'line\n'.repeat(100_000)}${'z. '.repeat(700_000)}\nlast`);
  const { logs, lines, cut } = await excerpt(log, mask, { lines: 1000 });
  expect({ lines, cut }).toEqual({ lines: 1000, cut: true });
  expect(logs).toMatch(/line\n[z. ]{4096}\[… 2095904 characters cut …\]\nlast$/);
});

test('an answer holds at most 64 KiB of UTF-8', async () => {
  const log = logOf(Array.from({ length: 100 }, () => '語'.repeat(341)).join('\n'));
  const { logs, lines, cut } = await excerpt(log, mask, { lines: 1000 });
  expect({ bytes: Buffer.byteLength(logs), lines, cut }).toEqual({
    bytes: 65_535,
    lines: 64,
    cut: true,
  });
});

describe('a line that is drawn again and again', () => {
  const bar = (back: string, frames = 1000) =>
    Array.from({ length: frames }, (_, n) => `${back}copying ${n + 1}/${frames}`).join('');
  const shown = async (text: string, query = {}) =>
    (await excerpt(logOf(text), mask, { lines: 100, ...query })).logs;

  test.each([
    '\r',
    '\r\x1b[K',
    '\x1b[2K\x1b[1G',
    '\x1b[2K',
    '\x1b[9D',
    '\x1b[u',
    '\x1b[1;1H',
    '\b'.repeat(17),
  ])('after %j shows its last frame and the error', async (back) => {
    expect(await shown(`before\n${bar(back)}${back}Error: disk is full\r\nafter`)).toBe(
      'before\ncopying 1000/1000\nError: disk is full\nafter',
    );
  });

  test('shows the error after a cursor that was saved and restored', async () => {
    expect(await shown(`\x1b7${bar('\x1b8')}\x1b8Error: disk is full`)).toMatch(/disk is full$/);
  });

  test('shows an error that was drawn over', async () => {
    expect(await shown(`Error: disk is full${bar('\r')}\r   \r`)).toBe(
      'Error: disk is full\ncopying 1000/1000',
    );
  });

  test('does not push out the lines before it', async () => {
    const files = Array.from({ length: 500 }, (_, n) => `\rcopying ${'x'.repeat(n)}`).join('');
    expect(await shown(`Error: disk is full\n${files}`)).toMatch(/^Error: disk is full(\n.+){20}$/);
    expect(await shown(`first\n${bar('\r', 50_000)}`, { lines: 2 })).toBe(
      'first\ncopying 50000/50000',
    );
  });

  test('is searched in every frame', async () => {
    expect(await shown(bar('\r'), { search: 'copying 500/' })).toBe('copying 500/1000');
  });

  test('hides a secret that is spread over frames', async () => {
    expect(await shown('is hun\rter2 now')).toBe('is ••••••\n•••••• now');
  });

  test.each([
    ['postgres://app:Tk4m\rWq9z@db/shop', 'postgres://app:••••••\n••••••@db/shop'],
    ['postgres://app:Tk4mWq9z\r@db/shop', 'postgres://app:••••••\n@db/shop'],
    ['is ghp_abcdEFGH12\r34abcdEFGH now', 'is ••••••\n•••••• now'],
    ['password=\x1b[1GTk4mWq9z', 'password=\n••••••'],
  ])('hides a credential that it knows only by its form: %j', async (text, masked) => {
    const lines = 'line\n'.repeat(500);
    expect(await shown(`${lines}${text}\nlast`, { lines: 3 })).toBe(`${masked}\nlast`);
    expect(await shown(`${lines}${text}\n${lines}`, { search: 'Wq9z' })).toBe('');
  });
});

test('a line that is shortened twice still says how much is missing', async () => {
  const once = await excerpt(logOf('z. '.repeat(10_000)), mask, { lines: 9 });
  expect(once.logs).toMatch(/\[… 25904 characters cut …\]$/);
  expect(await excerpt(logOf(once.logs), mask, { lines: 9 })).toEqual(once);
});
