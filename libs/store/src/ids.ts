import { randomInt } from 'node:crypto';
import { decodeTime, encodeTime, monotonicFactory } from 'ulid';

// Its own source asks the system for each character anew. `randomInt` draws on a buffer.
const ulid = monotonicFactory(() => randomInt(32) / 32);

type Kind =
  | 'org'
  | 'usr'
  | 'prj'
  | 'env'
  | 'app'
  | 'job'
  | 'val'
  | 'plan'
  | 'con'
  | 'key'
  | 'call'
  | 'chg'
  | 'rep'
  | 'chn'
  | 'mdl'
  | 'chk'
  | 'inc'
  | 'src'
  | 'rule'
  | 'alr'
  | 'msg'
  | 'inv'
  | 'run';

/** Ids sort by age, so a list's cursor is simply its last id. */
export const newId = (kind: Kind): string => `${kind}_${ulid().toLowerCase()}`;

/** It sorts after `last`, even if the replica that made that has a clock that is ahead. */
export function newIdAfter(kind: Kind, last: string | undefined): string {
  const earliest = last ? decodeTime(last.slice(kind.length + 1).toUpperCase()) + 1 : 0;
  return `${kind}_${ulid(Math.max(Date.now(), earliest)).toLowerCase()}`;
}

/** It sorts after every id that was made until then, and before every later one. */
export const idAt = (kind: Kind, time: string): string =>
  `${kind}_${encodeTime(Math.max(Date.parse(time), 0)).toLowerCase()}${'z'.repeat(16)}`;
