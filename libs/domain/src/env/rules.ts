import { type Reason, Refusal, type Variable, type VariableChanges } from '#contracts';
import type { Env } from '../apps/app.js';
import { withChanges } from './changes.js';
import { DANGEROUS_NAMES, OWN_NAMES } from './reserved-names.js';

const MAX_VALUE_BYTES = 64 * 1024;
const MAX_ENV_BYTES = 1_000_000;
const MAX_NAMES = 1000;

/** A value to set, as much of it as the rules may know. */
export interface SealedAssignment extends Variable {
  name: string;
  /** It holds neither a NUL nor a lone surrogate. */
  wellFormed: boolean;
}

export interface EnvEdit {
  set: SealedAssignment[];
  remove: string[];
  byAgent: boolean;
  /** The database that is being attached or detached, whose own names may be touched. */
  database?: string;
}

const FIX_IT = 'Correct the call: as it stands it will always be refused.';
const ASK = 'Leave that name out, and tell a person if it must change.';

const refuse = (reason: Reason, message: string, advice: string, name?: string): Refusal =>
  new Refusal(reason, `${message} Nothing was changed.`, {
    advice,
    names: name === undefined ? undefined : [name],
  });

/** An invalid name is never quoted: it may be a value that went into the wrong field. */
export function nameRefusal(name: string): Refusal | undefined {
  if (/^[A-Z_][A-Z0-9_]{0,63}$/.test(name)) return undefined;
  const rule = 'A name has capital letters, digits and "_", no digit first, and 64 at most.';
  return refuse('name-invalid', `One of the names is invalid. ${rule}`, FIX_IT);
}

export function editRefusal(env: Env, edit: EnvEdit): Refusal | undefined {
  const names = [...edit.set.map(({ name }) => name), ...edit.remove];
  if (names.length === 0) {
    return refuse('empty-change', 'The change names no variable to set or remove.', FIX_IT);
  }
  return (
    firstRefusal(names, nameRefusal) ??
    repeatedRefusal(names) ??
    firstRefusal(names, (name) => reservedRefusal(env, name, edit.byAgent)) ??
    firstRefusal(names, (name) => attachedRefusal(env, name, edit.database)) ??
    firstRefusal(edit.set, valueRefusal)
  );
}

export function sizeRefusal(variables: Record<string, Variable>): Refusal | undefined {
  const entries = Object.entries(variables);
  const bytes = entries.reduce((sum, [name, { bytes }]) => sum + name.length + bytes, 0);
  return entries.length <= MAX_NAMES && bytes <= MAX_ENV_BYTES ? undefined : tooLarge();
}

/** Asked first, so that no work is spent on names that no app could hold. */
export const countRefusal = (set: readonly unknown[]): Refusal | undefined =>
  set.length > MAX_NAMES ? tooLarge() : undefined;

function tooLarge(): Refusal {
  const message = `An app's env vars may not pass ${MAX_ENV_BYTES} bytes or ${MAX_NAMES} names.`;
  return refuse('env-too-large', message, 'Remove what the app no longer needs, or tell a person.');
}

function firstRefusal<Item>(
  items: Item[],
  check: (item: Item) => Refusal | undefined,
): Refusal | undefined {
  for (const item of items) {
    const refusal = check(item);
    if (refusal) return refusal;
  }
  return undefined;
}

function repeatedRefusal(names: string[]): Refusal | undefined {
  const name = names.toSorted().find((each, index, sorted) => each === sorted[index + 1]);
  if (name === undefined) return undefined;
  return refuse('name-repeated', `${name} is named more than once.`, FIX_IT, name);
}

function reservedRefusal(env: Env, name: string, byAgent: boolean): Refusal | undefined {
  const because = (why: string): Refusal => refuse('name-reserved', `${name} ${why}.`, ASK, name);
  if (OWN_NAMES.test(name)) return because('is reserved for Belay');
  if (!byAgent) return undefined;
  if (env.locked.includes(name)) return because('is locked: only a person can change it');
  if (DANGEROUS_NAMES.test(name)) {
    return because('can load code or divert traffic, so only a person can change it');
  }
  return undefined;
}

function attachedRefusal(env: Env, name: string, database?: string): Refusal | undefined {
  const supplier = env.variables[name]?.database;
  if (supplier === undefined || supplier === database) return undefined;
  return refuse('name-attached', `${name} is supplied by an attached database.`, ASK, name);
}

function valueRefusal({ name, bytes, wellFormed }: SealedAssignment): Refusal | undefined {
  if (bytes > MAX_VALUE_BYTES) {
    return refuse('value-too-large', `The value of ${name} is over 64 KiB.`, FIX_IT, name);
  }
  if (wellFormed) return undefined;
  const message = `The value of ${name} holds a NUL or a lone surrogate.`;
  return refuse('value-invalid', message, FIX_IT, name);
}

/** The same rules, for secrets that a person keeps beside an app's env vars. */
export function decideSecretEdit(
  variables: Record<string, Variable>,
  { set, remove }: Pick<EnvEdit, 'set' | 'remove'>,
): VariableChanges | Refusal {
  const env = { version: 0, variables, plain: [], locked: [] };
  const changes: VariableChanges = Object.fromEntries([
    ...remove.map((name) => [name, null] as const),
    ...set.map(({ name, valueId, bytes }) => [name, { valueId, bytes }] as const),
  ]);
  return (
    editRefusal(env, { set, remove, byAgent: false }) ??
    sizeRefusal(withChanges(variables, changes)) ??
    changes
  );
}
