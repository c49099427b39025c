import { CheckWatch } from './check-watch.js';

const STATUSES = { p: 'passing', f: 'failing', u: 'unknown' } as const;

/** One reading a second, of a check that opens an incident at its third failure. The watch lasts four seconds. */
function watch(readings: string, passedBefore = true) {
  const watching = new CheckWatch(passedBefore ? ['chk'] : [], 4);
  for (const [second, letter] of readings.split('').entries()) {
    const status = STATUSES[letter as 'p'];
    const verdict = watching.see(
      [{ id: 'chk', name: 'Home', failuresToOpen: 3, status, detail: '' }],
      second,
    );
    if (verdict) return [second, 'cause' in verdict ? verdict.cause.kind : verdict.notes.join()];
  }
  return undefined;
}

test.each([
  ['one that keeps passing', 'pppppp', true, [4, 'Its checks pass.']],
  ['one that turns', 'pfffp', true, [3, 'failing-check']],
  ['one that fails now and then', 'ffpfpp', true, [4, 'Its checks pass.']],
  ['one that turns at the very end', 'ppppfff', true, [6, 'failing-check']],
  ['one that stumbles at the very end', 'ppppfp', true, [5, 'Its checks pass.']],
  ['one that cannot tell between its failures', 'fufuf', true, [4, 'failing-check']],
  ['one that cannot tell', 'uuuuu', true, [4, 'The check "Home" could not tell.']],
  [
    'one that failed before too',
    'fffff',
    false,
    [4, expect.stringContaining('did not pass before')],
  ],
])('%s', (_case, readings, passedBefore, expected) => {
  expect(watch(readings, passedBefore)).toEqual(expected);
});
