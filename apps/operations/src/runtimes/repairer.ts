import type { LeftOut, Move, Refusal, Repair, StepOptions } from '#contracts';
import type { App, History, PastChange, RawDifference, Scope } from '#domain';
import type { Specs } from './inspector.js';

/** `since` are the changes that it goes back past, oldest first. */
export type Wish =
  | { action: 'restore'; since: PastChange[] }
  /** A rollback is no repair. It is drafted only to learn whether it is safe to suggest. */
  | { action: 'rollback'; since: PastChange[]; image: string }
  /** `edits` are those of earlier repairs, newest first. */
  | { action: 'undo'; edits: Edit[]; image?: string }
  | { action: 'scale'; replicas: number }
  | ({ action: 'resize' } & Pick<
      StepOptions,
      'container' | 'cpuRequest' | 'cpuLimit' | 'memoryRequest' | 'memoryLimit'
    >)
  | { action: 'restart'; instance: string };

export interface RepairContext {
  /** The caller's. */
  scope: Scope;
  specs: Specs;
  history: History;
  lockedNames: string[];
  /** Whether the app has a finding. It is asked only if it matters. */
  isTroubled: () => Promise<boolean>;
  /** Whether the text holds a key or a token of a well-known form. */
  holdsToken: (text: string) => Promise<boolean>;
}

/**
 * A change to one object. Both sides may be only a part of its manifest, and hold values in the clear.
 * Without `from` the object is made, and without `to` it is deleted.
 */
export interface Edit {
  object: string;
  from?: object;
  to?: object;
  /** An autoscaler moves its replicas too, so any count that is found there may be overwritten. */
  autoscaled?: true;
  /** Of a restore: the fields in which it undoes what the object's chart or manifest did. Empty segments are the object itself. */
  claimed?: string[][];
}

/** What a repair would do. Nothing has been written. */
export interface RepairDraft extends Pick<Repair, 'restarts' | 'evicts' | 'release' | 'variables'> {
  edits: Edit[];
  differences: RawDifference[];
  leftOut: LeftOut[];
  replacesPods: boolean;
  moves: Move[];
  /** Why an agent needs a person's approval. Names and numbers only. */
  dangers: string[];
  /** What would undo it later, what it pauses, and what it keeps from working. */
  warning?: string;
}

/** Works out repairs. It writes nothing to the runtime. */
export interface Repairer {
  draft(app: App, wish: Wish, context: RepairContext): Promise<RepairDraft | Refusal>;
}
