import fc from 'fast-check';
import { change, NOW } from '../testing/timeline.js';
import { isErrorLine } from './error-lines.js';
import { type LogSample, type LogWindow, sampleOf } from './log-errors.js';
import { errorFindings, silenceIn } from './symptoms.js';

test.each([
  '2026/01/01 12:00:00 [error] 29#29: *1 connect() failed (111: Connection refused)',
  '10.0.0.1 - - [01/Jan/2026:12:00:00 +0000] "GET /cart HTTP/1.1" 502 157',
  '{"level":50,"time":1767268800000,"msg":"query"}',
  'time=2026-01-01T12:00:00Z level=error msg="no route"',
  'E0101 12:00:00.000000       1 reflector.go:147] watch ended',
  'java.lang.NullPointerException: cart',
  'Traceback (most recent call last):',
  'getaddrinfo ENOTFOUND ••••••(DB_HOST)',
  'rpc error: code = Unavailable desc = connection closed',
])('%s is an error', (line) => expect(isErrorLine(line)).toBe(true));

test.each([
  '10.0.0.1 - - [01/Jan/2026:12:00:00 +0000] "GET /cart HTTP/1.1" 200 503',
  '{"level":"info","msg":"retried after a timeout"}',
  'INFO 3 jobs failed yesterday',
  'finished with 0 failures',
  'request done error=null',
])('%s is none', (line) => expect(isErrorLine(line)).toBe(false));

const OK = (index: number) => `GET /items/${index} 200`;
const BROKEN = (index: number) => `ERROR request ${index}: connection refused by upstream`;
const NOISE = (index: number) => `ERROR cache miss for key ${index}`;

/** A line each second, up to now. */
const window = (lineAt: (index: number) => string, more: Partial<LogWindow> = {}): LogWindow => ({
  instance: 'web-0',
  from: NOW - 200_000,
  until: NOW,
  lines: Array.from({ length: 200 }, (_, index) => ({
    at: NOW - (200 - index) * 1000,
    text: lineAt(index),
  })),
  ...more,
});

const found = (
  windows: LogWindow[],
  usual?: LogSample,
  changes = [change('image', 9, ['containers/web/image'])],
) => errorFindings(windows, usual, { changes, now: NOW });

const noisy = (index: number) => (index % 5 === 0 ? NOISE(index) : OK(index));

describe('errors are a finding', () => {
  test('from when they began, grouped and counted', () => {
    expect(
      found([window((index) => (index < 150 ? OK : BROKEN)(index))], undefined, []),
    ).toMatchObject([
      {
        cause: 'error-logs',
        statement: expect.stringContaining('since 2026-01-01T11:59:10Z: 50 of the last 50 lines'),
        quotes: [`50× ${BROKEN(199)}`],
        instances: ['web-0'],
      },
    ]);
  });

  test('without those that the app logged before the change', () => {
    const now = window((index) => (index % 5 === 0 ? NOISE : BROKEN)(index));
    expect(found([now], sampleOf([window(noisy)]))[0]?.quotes).toEqual([`160× ${BROKEN(199)}`]);
  });

  test('when an old one has become much more frequent', () => {
    const before = window((index) => (index % 50 === 0 ? NOISE : OK)(index));
    expect(found([window(NOISE)], sampleOf([before]))).toHaveLength(1);
  });

  test('of one instance, if the others have none', () => {
    const windows = [window(OK), window(BROKEN, { instance: 'web-1' })];
    expect(found(windows, sampleOf([window(OK)]))).toMatchObject([
      { cause: 'odd-instance', instances: ['web-1'] },
    ]);
  });

  test('of the rollout, if only the new instance has them', () => {
    const windows = [window(OK, { outdated: true }), window(BROKEN, { instance: 'web-1' })];
    expect(found(windows, sampleOf([window(OK)]))).toMatchObject([
      { cause: 'error-logs', statement: expect.stringContaining('only the new instances') },
    ]);
  });

  test('of a sidecar, which is named', () => {
    const [before, now] = [OK, BROKEN].map((lineAt) => [
      window(OK),
      window(lineAt, { sidecar: 'proxy' }),
    ]);
    expect(found(now!, sampleOf(before!))[0]?.statement).toContain('container proxy');
  });

  test('that came late, if the first sample after the change was clean', () => {
    const cameLate = (lineAt: typeof OK) => {
      const sample = sampleOf([window(lineAt)]);
      const changes = [change('image', 9, ['containers/web/image'], { sample })];
      return found([window(BROKEN)], sampleOf([window(OK)]), changes)[0]?.cameLate;
    };
    expect([OK, BROKEN].map(cameLate)).toEqual([true, false]);
  });

  test('that admits not knowing their start, if they fill all that was read', () => {
    const [finding] = found([window(BROKEN, { cut: true })], sampleOf([window(OK)]));
    expect(finding?.statement).toContain('since 2026-01-01T11:56:40Z or earlier');
  });
});

describe('errors are no finding', () => {
  test('once they have stopped', () => {
    expect(found([window((index) => (index > 50 && index < 100 ? BROKEN : OK)(index))])).toEqual(
      [],
    );
  });

  test('a few seconds after a repair, if the app has served many requests since', () => {
    const { lines, ...rest } = window((index) => (index > 100 && index < 150 ? BROKEN : OK)(index));
    const busy = lines.map(({ at, text }) => ({ at: NOW - (NOW - at) / 10, text }));
    expect(found([{ ...rest, lines: busy }])).toEqual([]);
  });

  test('of a sidecar that has always logged nothing else', () => {
    const noisySidecar = window(NOISE, { sidecar: 'agent' });
    const young = { ...noisySidecar, from: NOW - 10_000, lines: noisySidecar.lines.slice(-10) };
    expect(found([window(OK), noisySidecar], sampleOf([window(OK), young]))).toEqual([]);
  });

  test('if they come as often as before a change, however often that is', () => {
    const rate = fc.integer({ min: 1, max: 40 });
    fc.assert(
      fc.property(rate, fc.nat(40), fc.nat(40), (every, then, now) => {
        const log = (offset: number) =>
          window((index) => ((index + offset) % every === 0 ? NOISE : OK)(index));
        expect(found([log(now)], sampleOf([log(then)]))).toEqual([]);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

test.each([
  [60, true],
  [10, false],
])('a log of a line a second that ended %d seconds ago is silent: %s', (seconds, isSilent) => {
  const ended = { ...window(OK), lines: window(OK).lines.slice(0, -seconds) };
  expect(silenceIn([ended], sampleOf([window(OK)]), { changes: [] }) !== undefined).toBe(isSilent);
});

test('a silence names the last change, if that came at about its start', () => {
  const ended = { ...window(OK), lines: window(OK).lines.slice(0, -60) };
  const noteAfter = (minutesAgo: number) =>
    silenceIn([ended], sampleOf([window(OK)]), { changes: [change('chg_1', minutesAgo, [])] });
  expect(noteAfter(2)).toContain('chg_1');
  expect(noteAfter(30)).not.toContain('chg_1');
});
