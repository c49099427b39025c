import { randomInt } from 'node:crypto';
import { monotonicFactory } from 'ulid';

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
  | 'msg'
  | 'inv'
  | 'run';

/** Ids sort by age, so a list's cursor is simply its last id. */
export const newId = (kind: Kind): string => `${kind}_${ulid().toLowerCase()}`;
