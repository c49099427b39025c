import type { Job } from '#domain';
import { fieldsOf } from '../sources/field-sets.js';
import { changedValues } from '../repair/edits.js';
import { mayBeRepairs } from './job-share.js';

const object = 'configmap/web';
const edit = (key: string, from: string, to: string) => ({
  object,
  from: { data: { [key]: from } },
  to: { data: { [key]: to } },
});

const restore = edit('pool', 'size = 0\n', 'size = 10\n');
const job = {
  createdAt: '2026-01-01T12:00:05.375Z',
  repair: { differences: [{ object, path: 'data/pool' }] },
} as Job;

/** Helm owns every key, be it by its own write or because Belay has handed it back. */
const upgradedAt = (time: string) => ({
  metadata: {
    managedFields: [
      {
        manager: 'helm',
        operation: 'Update',
        time: new Date(`2026-01-01T${time}Z`),
        fieldsV1: fieldsOf(['f:pool', 'f:cache'].map((key) => ['f:data', key])),
      },
    ],
  },
});

const isRepairs = (time: string, ...seen: (typeof restore)[]) =>
  mayBeRepairs(upgradedAt(time), changedValues(seen), job, [restore]);

describe('given an upgrade in the second in which a restore began', () => {
  test.each([
    ['the value that it restores', true, edit('pool', 'size = 0\n', 'size = 10\n')],
    ['the value that it puts back', true, edit('pool', 'size = 10\n', 'size = 0\n')],
    ['another value of that key', false, edit('pool', 'size = 0\n', 'size = 20\n')],
    ['another key', false, edit('cache', 'off', 'on')],
  ])('%s may be the work of the restore: %s', (_what, expected, seen) => {
    expect(isRepairs('12:00:05', seen)).toBe(expected);
  });

  test('the two together are not all its work', () => {
    expect(isRepairs('12:00:05', restore, edit('cache', 'off', 'on'))).toBe(false);
  });

  test('at a path that its edits do not have, the list of its differences decides', () => {
    const seen = changedValues([restore]);
    expect(mayBeRepairs(upgradedAt('12:00:05'), seen, job, [])).toBe(true);
  });
});

test('in any other second the date decides', () => {
  expect(isRepairs('12:00:04', edit('cache', 'off', 'on'))).toBe(true);
  expect(isRepairs('12:00:06', restore)).toBe(false);
});
