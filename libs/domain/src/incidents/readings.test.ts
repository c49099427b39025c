import fc from 'fast-check';
import type { Reading } from '#contracts';
import { Given, PERSON } from '../testing/given.js';
import { judgeReading, UNTRIED } from './readings.js';

const STATUSES = { '+': 'passing', '-': 'failing', '?': 'unknown' } as const;
const settings = { failuresToOpen: 3, passesToClose: 2 };
const { app: running } = Given.running();

/** One sign for each run: whether an incident is open after it. */
function incidentsAfter(runs: string, app = running, hasOpenIncident = false) {
  let watch = { settings, tally: UNTRIED, hasOpenIncident };
  return runs.replaceAll(/./g, (sign) => {
    const reading: Reading = { status: STATUSES[sign as keyof typeof STATUSES], detail: '' };
    const { tally, opens, resolves } = judgeReading(watch, app, reading, 'now');
    expect(watch.hasOpenIncident ? opens : resolves).toBeUndefined();
    watch = { settings, tally, hasOpenIncident: opens ?? (watch.hasOpenIncident && !resolves) };
    return watch.hasOpenIncident ? '!' : '.';
  });
}

test.each([
  ['--+--+', '......'],
  ['-----++', '..!!!!.'],
  ['---+-+-++', '..!!!!!!.'],
  ['?????', '.....'],
  ['-?-?-???++', '....!!!!!.'],
])('given the readings %s, an incident is open at %s', (runs, open) => {
  expect(incidentsAfter(runs)).toBe(open);
});

test('an app that is stopped, or only just being started, opens none', () => {
  const given = Given.running();
  given.act('stop', PERSON);
  expect(incidentsAfter('----', given.app)).toBe('....');
  given.settles().act('start', PERSON);
  expect(incidentsAfter('----', given.app)).toBe('....');
  expect(incidentsAfter('----', given.crashes().app)).toBe('..!!');
});

test('a change that keeps a running app down opens one before its job has ended', () => {
  const given = Given.running();
  given.set({ A: '1' });
  expect(incidentsAfter('---', given.begins().app)).toBe('..!');
});

test('a check whose incident a person has closed opens no other in the same run of failures', () => {
  const watch = {
    settings,
    tally: { ...UNTRIED, failures: settings.failuresToOpen },
    hasOpenIncident: false,
  };
  expect(
    judgeReading(watch, running, { status: 'failing', detail: '' }, 'now').opens,
  ).toBeUndefined();
});

test('a stop closes an incident, and not as a recovery', () => {
  const given = Given.running();
  given.act('stop', PERSON);
  const watch = { settings, tally: UNTRIED, hasOpenIncident: true };
  expect(judgeReading(watch, given.app, undefined, 'now')).toMatchObject({
    tally: { status: 'paused' },
    resolves: 'app-stopped',
  });
});

test('an incident is open exactly when three failures in a row are later than two passes in a row', () => {
  const signs = fc.string({
    unit: fc.constantFrom('+', '-', '?'),
    minLength: 1,
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(signs, (runs) => {
      const known = runs.replaceAll('?', '');
      expect(incidentsAfter(runs).endsWith('!')).toBe(
        known.lastIndexOf('---') > known.lastIndexOf('++'),
      );
    }),
    { seed: 8 },
  );
});
