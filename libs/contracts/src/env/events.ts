import type { Approval } from '../access/actor.js';

/** An env var as the rules see it. Its value is sealed elsewhere, under `valueId`. */
export interface Variable {
  valueId: string;
  bytes: number;
  /** The attached database that supplies it. */
  database?: string;
  /** It stands as a literal in the workload's own manifest. */
  inline?: true;
}

/** By name; `null` stands for "not set". */
export type VariableChanges = Record<string, Variable | null>;

export interface EnvChanged {
  type: 'env.changed';
  envVersion: number;
  /** An import records what the runtime already has. */
  kind: 'change' | 'undo' | 'reversal' | 'import';
  before: VariableChanges;
  after: VariableChanges;
  /** Names that the call asked to remove and that were not set. */
  notSet: string[];
  /** A keyed HMAC of the call's names and values, by which a repeat is known. */
  fingerprint?: string;
  undoes?: number;
  /** For an undo of all that an agent did: by name, the versions that it takes back. */
  undoesByName?: Record<string, number[]>;
  jobId?: string;
  note?: string;
  approval?: Approval;
}

export interface EnvMarked {
  type: 'env.marked';
  name: string;
  plain?: boolean;
  /** The variable is not set yet, and is to be plain once it is. */
  ahead?: true;
  locked?: boolean;
}

export type EnvEvent = EnvChanged | EnvMarked;
