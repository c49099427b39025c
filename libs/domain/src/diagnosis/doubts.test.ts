import { change, difference } from '../testing/timeline.js';
import { withDoubts } from './doubts.js';
import type { PastChange, RawFinding } from './finding.js';
import { type Explained, ranked } from './ranking.js';

const finding = (cause: RawFinding['cause'], by?: PastChange, more = {}): Explained => ({
  cause,
  statement: cause,
  suspect: by && { change: by, differences: by.differences },
  ...more,
});
const errors = (quote: string, by?: PastChange) => finding('error-logs', by, { quotes: [quote] });
const dependency = (name: string, root: Explained) =>
  finding('dependency-down', undefined, {
    statement: name,
    names: [name],
    root: { finding: root, isDown: root.cause === 'stopped' },
  });

const mailer = dependency('mailer', finding('stopped', change('stop', 60, ['replicas'])));
const api = dependency('api', finding('scaled-down', change('scale', 5, ['replicas'])));
const deploy = (minutesAgo: number) => change('deploy', minutesAgo, ['containers/web/image']);
const rotation = (secret: string, minutesAgo: number) =>
  change(secret, minutesAgo, [`secret/${secret} data/token`]);
const { to, ...line } = difference('configmap/settings data/app.conf');
const ofFile = change('file', 5, [{ ...line, to: { ...to!, visibility: 'lines' } }]);
const ofVariable = change('variable', 5, ['configmap/settings data/HOST']);

test.each([
  ['the dependency that the errors name', [mailer, api, errors('call to api failed')], 'api'],
  [
    'the one that is down, if they name only a path',
    [mailer, api, errors('GET /api 500')],
    'mailer',
  ],
  [
    'a deploy, long after a dependency stopped',
    [mailer, errors('TypeError', deploy(5))],
    'error-logs',
  ],
  [
    'that dependency, if the errors name it',
    [mailer, errors('http://mailer', deploy(5))],
    'mailer',
  ],
  [
    'a dependency with errors of its own, if the app ran well after its deploy',
    [
      dependency('db', finding('odd-instance')),
      { ...errors('db answered 500', deploy(5)), cameLate: true },
    ],
    'db',
  ],
  [
    'that deploy, if the errors came with it',
    [dependency('db', finding('error-logs')), errors('db answered 500', deploy(5))],
    'error-logs',
  ],
  ['a dependency that stopped after a deploy', [mailer, errors('refused', deploy(90))], 'mailer'],
  [
    'the side of a rotation that has not read it',
    [finding('dependency-changed', rotation('db', 4)), finding('stale-config', rotation('web', 5))],
    'stale-config',
  ],
  [
    'a config file with which the errors came',
    [finding('stale-config', ofFile), errors('no pool', ofFile)],
    'error-logs',
  ],
  [
    'a config file that came after them',
    [finding('stale-config', ofFile), errors('no pool')],
    'stale-config',
  ],
  [
    'a variable, which is never read live',
    [finding('stale-config', ofVariable), errors('refused', ofVariable)],
    'stale-config',
  ],
])('the first finding is %s', (_case, findings, first) => {
  for (const order of [findings, findings.toReversed()])
    expect(ranked(withDoubts(order))[0]?.statement).toBe(first);
});

test('an alert comes after every other finding, whatever change it is laid to', () => {
  const alert = finding('firing-alert', deploy(1), { onset: 0 });
  expect(ranked([alert, errors('TypeError', deploy(5)), finding('stale-config')]).at(-1)).toBe(
    alert,
  );
});
