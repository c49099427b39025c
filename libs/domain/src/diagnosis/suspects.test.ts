import { change, difference, MINUTE, NOW } from '../testing/timeline.js';
import type { PastChange, RawFinding } from './finding.js';
import { type Explained, ranked } from './ranking.js';
import { hasRival, suspectOf } from './suspects.js';
import { cappedFindings, scaledDownFindings, staleFindings } from './theories.js';

const IMAGE = 'containers/web/image';
const PROBE = 'containers/web/readinessProbe/httpGet/path';
const LABEL = 'template/metadata/labels/team';
const variable = (name: string) => `containers/web/env/${name}`;
const down = { healthAfter: 'down' } as const;
const good = { good: true };

const blamed = (finding: Partial<RawFinding>, changes: PastChange[], unwellSince?: number) =>
  suspectOf({ cause: 'crash-loop', statement: '', ...finding }, { changes, unwellSince, now: NOW })
    ?.change.id;

describe('the change that is blamed', () => {
  test('is not a later one that cannot cause the finding', () => {
    const changes = [change('label', 1, [LABEL]), change('image', 2, [IMAGE])];
    expect(blamed({ cause: 'image-pull' }, changes)).toBe('image');
  });

  test("for an autoscaler's maximum is not one that raised it", () => {
    const movedTo = (max: number) => [
      change('max', 1, [difference('horizontalpodautoscaler/web maxReplicas', 4, max)]),
    ];
    const finding = { cause: 'autoscaler-at-max' } as const;
    expect([blamed(finding, movedTo(2)), blamed(finding, movedTo(8))]).toEqual(['max', undefined]);
  });

  test('for an alert is one of the hour before it, however long the alert has fired since', () => {
    const alert = { cause: 'firing-alert', onset: NOW - 600 * MINUTE } as const;
    const blamedAt = (minutesAgo: number) =>
      blamed(alert, [change('image', minutesAgo, [IMAGE], good)]);
    expect([blamedAt(590), blamedAt(650), blamedAt(670)]).toEqual([undefined, 'image', undefined]);
  });

  test('is that of the probe which fails, though a later one came before its result', () => {
    const changes = [
      change('after', 1, [variable('THEME')], down),
      change('probe', 2, [PROBE], { healthAfter: 'unknown' }),
    ];
    expect(blamed({ cause: 'health-check' }, changes)).toBe('probe');
  });

  test('is the first after which the app was unwell, and not a harmless one before or after', () => {
    const changes = [
      change('after', 1, [variable('THEME')], down),
      change('probe', 2, [PROBE], down),
      change('before', 3, [variable('COLOUR')]),
    ];
    expect(blamed({ cause: 'health-check' }, changes)).toBe('probe');
  });

  test('is the one whose variable the app complains of', () => {
    const changes = [change('image', 1, [IMAGE], down), change('host', 2, [variable('DB_HOST')])];
    expect(blamed({ quotes: ['ENOTFOUND ••••••(DB_HOST)'] }, changes)).toBe('host');
    expect(blamed({ quotes: ['NO_DB_HOSTS'] }, changes)).toBe('image');
  });

  test('was not made after the trouble began', () => {
    const changes = [change('after', 1, [variable('THEME')]), change('image', 9, [IMAGE])];
    expect(blamed({ cause: 'error-logs', onset: NOW - 5 * MINUTE }, changes)).toBe('image');
  });

  test('is neither one that was undone, nor its undoing', () => {
    const changes = [
      change('back', 1, [difference(IMAGE, 'web:2', 'web:1')]),
      change('forth', 2, [difference(IMAGE, 'web:1', 'web:2')], down),
    ];
    expect(blamed({}, changes)).toBeUndefined();
  });

  test('is about the object and the container that the finding names', () => {
    const services = [
      change('other', 1, ['service/admin selector/app']),
      change('own', 2, ['service/web selector/app']),
    ];
    expect(blamed({ cause: 'no-endpoints', objects: ['service/web'] }, services)).toBe('own');
    const images = [change('own', 1, [IMAGE]), change('sidecar', 2, ['containers/proxy/image'])];
    expect(blamed({ cause: 'image-pull', container: 'proxy' }, images)).toBe('sidecar');
  });

  test.each([
    ['a crash ten minutes later', 'crash-loop', 10, 'image'],
    ['no crash a day later', 'crash-loop', 1440, undefined],
    ['no failed pull at all', 'image-pull', 10, undefined],
  ] as const)('can have proved good, and then explains %s', (_case, cause, minutes, expected) => {
    expect(blamed({ cause }, [change('image', minutes, [IMAGE], good)], NOW)).toBe(expected);
  });

  test('can be weeks old, if it is config that no instance has read since', () => {
    const config = change('config', 30_000, ['configmap/settings data/app.conf'], good);
    expect(blamed({}, [config], NOW)).toBe('config');
    expect(
      blamed({}, [change('restart', 20_000, [], { ...good, byJob: true }), config], NOW),
    ).toBeUndefined();
  });
});

describe('config is stale', () => {
  const history = { changes: [change('rotation', 5, ['secret/db data/password'])], now: NOW };
  const failing = [{ cause: 'error-logs', statement: '', instances: ['web-0'] }] as RawFinding[];
  const found = (signs: RawFinding[], runningSince?: number, writtenAt?: number) =>
    staleFindings(
      signs,
      [{ name: 'web-0', runningSince }],
      [{ object: 'secret/db', writtenAt }],
      history,
    );

  test('if it changed after the failing instances started', () => {
    expect(found(failing, NOW - 9 * MINUTE)).toMatchObject([{ objects: ['secret/db'] }]);
  });

  test('if an instance started between the first write of a change and that of the config', () => {
    const began = NOW - 5 * MINUTE;
    expect(found(failing, began + 1000, began + 2000)).toMatchObject([{ objects: ['secret/db'] }]);
  });

  test("but not for a later write, which changed nothing of this app's", () => {
    expect(found(failing, NOW - 2 * MINUTE, NOW - MINUTE)).toEqual([]);
  });

  test.each([
    ['nothing fails', [], NOW - 9 * MINUTE],
    ['the instance has started since', failing, NOW - MINUTE],
    ['the instance is between two crashes', failing, undefined],
  ])('but not if %s', (_case, signs, runningSince) => {
    expect(found(signs, runningSince)).toEqual([]);
  });
});

test.each([
  [
    'lowered in two steps',
    [
      change('b', 1, [difference('replicas', 2, 1)]),
      change('a', 2, [difference('replicas', 4, 2)]),
    ],
    false,
    ['Its replicas were lowered from 4 to 1.'],
  ],
  ['raised', [change('a', 1, [difference('replicas', 1, 3)])], true, []],
  [
    'lowered through Belay',
    [change('a', 1, [difference('replicas', 3, 1)], { byJob: true })],
    false,
    [],
  ],
  ['lowered, and proved good', [change('a', 9, [difference('replicas', 3, 1)], good)], false, []],
  [
    'lowered, proved good, and failing',
    [change('a', 9, [difference('replicas', 3, 1)], good)],
    true,
    ['Its replicas were lowered from 3 to 1.'],
  ],
])('replicas that were %s', (_case, changes, isFailing, statements) => {
  const findings = scaledDownFindings({ changes, now: NOW }, isFailing, undefined);
  expect(findings.map(({ statement }) => statement)).toEqual(statements);
});

test.each([
  [2, [{ relief: { replicas: 2, formerly: 4 } }]],
  [3, [{ relief: { replicas: 3, formerly: 4 } }]],
  [10, []],
])('a failing app that was scaled from 4 to 2, and has %d now, has %j', (replicas, findings) => {
  const changes = [change('a', 1, [difference('replicas', 4, 2)], { byJob: true })];
  const current = { objects: { 'deployment/web': { value: { spec: { replicas } } } }, unread: [] };
  expect(scaledDownFindings({ changes, now: NOW }, true, current)).toMatchObject(findings);
});

test.each([
  ['had no time to show its result', IMAGE, 'unknown', true],
  ['left the app healthy', IMAGE, 'healthy', false],
  ['cannot cause the finding', LABEL, 'unknown', false],
] as const)('the change before the suspect %s', (_case, path, healthAfter, isRival) => {
  const changes = [
    change('last', 1, [variable('A')], down),
    change('earlier', 2, [path], { healthAfter }),
  ];
  const [finding, history] = [
    { cause: 'crash-loop', statement: '' } as const,
    { changes, now: NOW },
  ];
  expect(hasRival(finding, suspectOf(finding, history)!, history)).toBe(isRival);
});

test.each([
  ['lowered, and is reached', 6, 2, 1],
  ['lowered, and is not reached', 6, 3, 0],
  ['raised', 1, 2, 0],
  ['set for the first time, and is reached', undefined, 2, 1],
])("an autoscaler's maximum that was %s", (_case, from, to, count) => {
  const object = 'horizontalpodautoscaler/web';
  const lowered = difference(`${object} maxReplicas`, from, to);
  const bound = from ? lowered : { object, path: '', to: lowered.to };
  const current = { objects: { [object]: { value: { spec: { maxReplicas: to } } } }, unread: [] };
  const history = { changes: [change('id', 5, [bound], good)], now: NOW };
  expect(cappedFindings(history, 2, current)).toHaveLength(count);
});

describe('the first finding', () => {
  const finding = (cause: RawFinding['cause'], minutesAgo?: number, more = {}): Explained => ({
    cause,
    statement: '',
    suspect: minutesAgo ? { change: change('id', minutesAgo, []), differences: [] } : undefined,
    ...more,
  });
  const dependency = (root: Explained) =>
    finding('dependency-down', undefined, { root: { finding: root, isDown: true } });

  test.each([
    [
      'is what is certainly wrong',
      [finding('error-logs', 1), finding('no-endpoints', 9)],
      'no-endpoints',
    ],
    [
      'is a dependency that is down, before errors',
      [finding('error-logs', 1), dependency(finding('stopped'))],
      'dependency-down',
    ],
    [
      'is the changed one of two apps that need each other',
      [dependency(finding('crash-loop')), finding('crash-loop', 1)],
      'crash-loop',
    ],
    ['explains the errors', [finding('error-logs', 1), finding('stale-config', 1)], 'stale-config'],
    ['has the later change', [finding('stale-config', 50), finding('error-logs', 1)], 'error-logs'],
  ])('%s', (_case, findings, cause) => {
    expect(ranked(findings)[0]?.cause).toBe(cause);
    expect(ranked(findings.toReversed())[0]?.cause).toBe(cause);
  });
});
