import { judgeAlerts } from './alert-watch.js';

const job = {
  kind: 'env' as const,
  createdAt: '2026-01-01T10:00:00.000Z',
  wasDown: false,
  baseline: { firing: ['DiskFull'] },
};
const after = { name: 'HighErrorRate', since: '2026-01-01T10:01:00.000Z' };

test('an alert that began under the job speaks against it', () => {
  expect(judgeAlerts([after], job)).toMatchObject({
    cause: { kind: 'firing-alert', detail: 'HighErrorRate' },
  });
});

test.each([
  ['one of its name fired before', { ...after, name: 'DiskFull' }, job],
  [
    'it began before the job, and arrived late',
    { ...after, since: '2026-01-01T09:59:00.000Z' },
    job,
  ],
  ['the job rolls back an app that had an alert', after, { ...job, kind: 'rollback' as const }],
  ['the app was down', after, { ...job, wasDown: true }],
  ['the job repairs a finding', after, { ...job, baseline: { finding: 'error-logs' as const } }],
])('it does not if %s', (_why, alert, given) => {
  expect(judgeAlerts([alert], given)).toEqual({ notes: [expect.stringContaining('still fires')] });
});
