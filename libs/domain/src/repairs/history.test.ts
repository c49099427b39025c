import { failedArtifacts, rollbackWarning } from '../deploys/rollback.js';
import type { PastChange } from '../diagnosis/index.js';
import { Given } from '../testing/given.js';
import { change, difference, NOW } from '../testing/timeline.js';
import { actionContested, contestedRefusal, namesContested } from './contested.js';
import { restorePointRefusal } from './restore-point.js';

const DAY = 24 * 60;
const IMAGE = 'containers/app/image';

/** Oldest first. */
const history = (...changes: PastChange[]) => ({ changes: changes.reverse(), now: NOW });

describe('a value is contested', () => {
  const restored = (minutesAgo: number, path = IMAGE, more = {}) =>
    change('job', minutesAgo, [difference(path, 'bad', 'good')], {
      byJob: true,
      restores: true,
      ...more,
    });
  const set = (minutesAgo: number, value = 'bad', path = IMAGE) =>
    change('chg', minutesAgo, [difference(path, 'good', value)]);

  test.each([
    ['if it is changed again after its restore', [restored(30), set(5)], 'contested'],
    [
      'whatever jobs do since',
      [restored(30), set(5), { ...set(2, 'other'), byJob: true }],
      'contested',
    ],
    ['not if it is changed to something else', [restored(30), set(5, 'worse')], undefined],
    ['not if that comes over a day later', [restored(DAY + 30), set(5)], undefined],
    ['for a day only', [restored(DAY + 30), set(DAY + 5)], undefined],
    ['not once they have changed it once more', [restored(30), set(5), set(2, 'worse')], undefined],
    [
      'not if the restore was reverted',
      [restored(30, IMAGE, { reverted: true }), set(5)],
      undefined,
    ],
    ['not after a deploy', [restored(30, IMAGE, { restores: false }), set(5)], undefined],
  ])('%s', (_case, changes, reason) => {
    expect(contestedRefusal(history(...changes), () => true)?.reason).toBe(reason);
  });

  test('for the other tools that would change it, and no more', () => {
    const of = (path: string) => history(restored(30, path), set(5, 'bad', path));
    const stopped = { ...new Given().app, state: 'stopped' } as const;
    const actions = ['deploy', 'rollback', 'start', 'restart'] as const;
    expect(actions.filter((action) => actionContested(of(IMAGE), stopped, action))).toEqual([
      'deploy',
      'rollback',
    ]);
    const scaledTo = (count: number) =>
      history(
        change('job', 30, [difference('replicas', count, 4)], { byJob: true, restores: true }),
        change('chg', 5, [difference('replicas', 4, count)]),
      );
    expect(
      [0, 2].map((count) => actionContested(scaledTo(count), stopped, 'start')?.reason),
    ).toEqual(['contested', undefined]);
    for (const path of ['containers/app/env/MODE', 'configmap/web data/MODE']) {
      expect(['MODE', 'OTHER'].filter((name) => namesContested(of(path), [name]))).toEqual([
        'MODE',
      ]);
    }
  });
});

test('a restore to a spec that was never good names the change to go back before', () => {
  const changes = history(
    change('a', 9, []),
    change('b', 8, [], { wasGood: true }),
    change('c', 7, []),
    change('d', 6, []),
  );
  const refusal = (id: string) => restorePointRefusal(changes, 'app', id);
  expect(refusal('b')).toBeUndefined();
  expect(refusal('d')).toMatchObject({
    reason: 'never-good',
    details: { next: { arguments: { before: 'b' } } },
  });
  expect([refusal('a')?.reason, refusal('a')?.details.next]).toEqual(['never-good', undefined]);
  expect(refusal('x')?.reason).toBe('not-found');
});

describe('a rollback', () => {
  const spec = (artifact: string) => ({ objects: {}, unread: [], artifact });
  const deploy = (
    from: string,
    to: string,
    more: Partial<PastChange> = {},
    others: string[] = [],
  ) =>
    change(to, 5, [IMAGE, ...others], {
      from: spec(from),
      to: spec(to),
      replacedArtifact: from,
      ...more,
    });

  test('skips only what was seen to fail, and has never been good', () => {
    const changes = history(
      deploy('v1', 'v2', { healthAfter: 'unknown', wasGood: true }),
      deploy('v2', 'v3', { healthAfter: 'down' }),
      deploy('v3', 'v4', { healthAfter: 'degraded' }),
      deploy('v4', 'v5', { healthAfter: 'healthy' }),
      deploy('v5', 'v1', { healthAfter: 'down' }),
    );
    expect(failedArtifacts(changes).sort()).toEqual(['v3', 'v4']);
  });

  test('says when others have changed more than the image', () => {
    const warning = (others: string[]) =>
      rollbackWarning(history(deploy('v1', 'v2', { wasGood: true }, others)), 'v1');
    expect(
      warning(['secret/db data/url', 'template/metadata/annotations/checksum']),
    ).toBeUndefined();
    expect(warning(['service/web ports/0/port'])).toMatch(
      /service\/web.*restore_app with before "v2"/,
    );
  });
});
