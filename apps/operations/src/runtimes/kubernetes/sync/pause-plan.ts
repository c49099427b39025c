import type { KubernetesObject } from '@kubernetes/client-node';
import { Refusal, type Source } from '#contracts';
import { describeSource, type Pause, sameData } from '#domain';
import type { Patchable } from '../apply/update.js';
import type { Items } from '../cluster/items.js';

const MOST_HELD_UP = 20;

/** An object that a job is to write. Without `live` the job makes it. */
export interface Written {
  object: string;
  source: Source;
  live?: KubernetesObject;
  isDeleted?: boolean;
}

/** Reads any namespace of the app's cluster. */
export interface Lookup {
  cluster: string;
  /** The app's. */
  namespace: string;
  argoNamespace: string;
  get<P extends Patchable>(
    plural: P,
    namespace: string,
    name: string,
  ): Promise<Items[P] | undefined>;
  /** Whether the server would store the pause as it is sent. It stores nothing. */
  wouldTake(pause: Pause): Promise<boolean>;
}

export interface PausePlan {
  pause: Pause;
  /** Nothing syncs it as it is. That may be Belay's own doing. */
  isAlreadyPaused?: boolean;
  revision?: string;
}

export const valueOf = (object: unknown, field: string[]): unknown =>
  field.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], object);

export const hasValue = (object: unknown, field: string[], value: unknown): boolean =>
  sameData(valueOf(object, field), value);

/** A copy. Undefined removes the field. */
export function withValue<Item>(object: Item, [key = '', ...rest]: string[], value: unknown): Item {
  const { [key]: child, ...others } = (object ?? {}) as Record<string, unknown>;
  const wanted = rest.length > 0 ? withValue(child, rest, value) : value;
  return (wanted === undefined ? others : { ...others, [key]: wanted }) as Item;
}

export const shortList = (objects: string[]): string[] =>
  objects.length > MOST_HELD_UP
    ? [...objects.slice(0, MOST_HELD_UP - 1), `${objects.length - MOST_HELD_UP + 1} more`]
    : objects;

export const cannotPause = (source: Source, why: string): Refusal =>
  new Refusal(
    'managed-elsewhere',
    `${describeSource(source)} would undo this, and its sync cannot be paused. ${why}`,
    { advice: 'Tell a person.' },
  );
