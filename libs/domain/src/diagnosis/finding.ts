import type { FindingCause, Health } from '#contracts';
import type { RawDifference } from '../timeline/differences.js';
import type { Snapshot } from '../timeline/snapshot.js';
import type { LogSample } from './log-errors.js';
import type { Topic } from './topics.js';

/** `formerly` is the count from which it was lowered. */
export type Relief =
  { replicas: number; formerly?: number } | { container: string; memoryLimit: string };

/** What a rule has found, before the mask. Times here are epoch milliseconds. */
export interface RawFinding {
  cause: FindingCause;
  exitCode?: number;
  /** Belay's own words. They hold names and numbers only, and are not masked. */
  statement: string;
  /** The runtime's words, and the app's. */
  quotes?: string[];
  /** Quotes from the spec, such as a probe's command. */
  settings?: string[];
  /** In place of those of its cause. */
  topics?: Topic[];
  /** Of Secrets, Services and the like, only a change to these can have caused it. */
  objects?: string[];
  /** The instances that show it, and their container. */
  instances?: string[];
  container?: string;
  /** The limit that the app is at, if more of it would help. */
  relief?: Relief;
  /** When the trouble began. No later change has caused it. */
  onset?: number;
  /** The trouble may have begun before `onset`, which is only the earliest sign that Belay can see. */
  mayBeOlder?: boolean;
  /** At first the app ran well under the change that is blamed. */
  cameLate?: boolean;
}

/** A change in an app's timeline, as the rules read it. */
export interface PastChange {
  id: string;
  appId: string;
  at: number;
  byJob: boolean;
  /** The field manager, where the cluster names one. */
  via?: string | null;
  /** Its job was a restore. */
  restores?: boolean;
  /** Its job went back, so it left nothing changed. */
  reverted?: boolean;
  healthAfter: Health;
  good: boolean;
  /** Whether the spec before it was good. */
  wasGood?: boolean;
  from?: Snapshot;
  to?: Snapshot;
  differences: RawDifference[];
  /** The app's own image or commit before it, if it changed that. */
  replacedArtifact?: string;
  /** What the app logged under it. */
  sample?: LogSample;
}

export interface Suspect {
  change: PastChange;
  /** Those that can explain the finding. */
  differences: RawDifference[];
}

/** To the second, which is all that Kubernetes keeps. */
export const timeInWords = (at: number): string => new Date(at).toISOString().replace(/\.\d+/, '');

/** The first few, and how many more there are. */
export const namesInWords = (names: string[], most = 3): string =>
  names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
