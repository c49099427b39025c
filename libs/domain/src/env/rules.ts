import { lookAlikeIn, type Reason, Refusal, type Variable, type VariableChanges } from '#contracts';
import type { Env } from '../apps/app.js';
import { withChanges } from './changes.js';
import { isAmong, isDangerous, OWN_NAMES } from './reserved-names.js';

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
  /** The names that the cluster gives the app. */
  supplied?: string[];
}

const FIX_IT = 'Correct the call: as it stands it will always be refused.';
const ASK = 'Leave that name out, and tell a person if it must change.';

const refuse = (reason: Reason, message: string, advice: string, name?: string): Refusal =>
  new Refusal(reason, `${message} Nothing was changed.`, {
    advice,
    names: name === undefined ? undefined : [name],
  });

/** An invalid name is never quoted: it may be a value that went into the wrong field. */
export function nameProblem(name: string): string | undefined {
  if (!/^[A-Za-z_]\w{0,63}$/.test(name)) {
    const rule = 'A name has the letters A to Z, digits and "_", no digit first, and 64 at most.';
    return [rule, lookAlikeIn(name)].filter(Boolean).join(' ');
  }
  // Variables are kept in objects, by name, and every object has these already.
  return name in Object.prototype ? `Belay cannot keep a variable called ${name}.` : undefined;
}

export const nameRefusal = (name: string): Refusal | undefined => invalidName(nameProblem(name));

const invalidName = (why?: string): Refusal | undefined =>
  why ? refuse('name-invalid', `One of the names is invalid. ${why}`, FIX_IT) : undefined;

function agentsNameRefusal(env: Env, name: string): Refusal | undefined {
  if (name === name.toUpperCase() || Object.hasOwn(env.variables, name)) return undefined;
  return invalidName('A name that is not set yet has capital letters, digits and "_".');
}

export function editRefusal(env: Env, edit: EnvEdit): Refusal | undefined {
  const names = [...edit.set.map(({ name }) => name), ...edit.remove];
  if (names.length === 0) {
    return refuse('empty-change', 'The change names no variable to set or remove.', FIX_IT);
  }
  return (
    firstRefusal(names, nameRefusal) ??
    firstRefusal(edit.byAgent ? names : [], (name) => agentsNameRefusal(env, name)) ??
    repeatedRefusal(names) ??
    firstRefusal(names, (name) => reservedRefusal(env, name, edit.byAgent)) ??
    firstRefusal(names, (name) => attachedRefusal(env, name, edit.database)) ??
    (edit.byAgent ? respelledRefusal(env, names, edit.supplied) : undefined) ??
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
  if (OWN_NAMES.test(byAgent ? name.toUpperCase() : name)) return because('is reserved for Belay');
  if (!byAgent) return undefined;
  if (isAmong(env.locked, name)) return because('is locked: only a person can change it');
  if (isDangerous(name)) {
    return because('can load code or divert traffic, so only a person can change it');
  }
  return undefined;
}

function attachedRefusal(env: Env, name: string, database?: string): Refusal | undefined {
  const supplier = env.variables[name]?.database;
  if (supplier === undefined || supplier === database) return undefined;
  return refuse('name-attached', `${name} is supplied by an attached database.`, ASK, name);
}

/** An app that ignores letter case would take `DB_URL` in place of the `Db_Url` that it is supplied with. */
function respelledRefusal(env: Env, names: string[], supplied: string[] = []): Refusal | undefined {
  const attached = Object.keys(env.variables).filter((name) => env.variables[name]?.database);
  const closed = [...attached, ...supplied];
  const name = names.find((each) => !closed.includes(each) && isAmong(closed, each));
  if (name === undefined) return undefined;
  const message = `${name} differs only in letter case from a name that a database or the cluster supplies.`;
  return refuse('name-attached', message, ASK, name);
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
