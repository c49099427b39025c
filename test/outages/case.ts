import type { Blueprint } from './manifests.js';
import type { Stage } from './stage.js';

interface Staged {
  name: string;
  /** By name. Users call `web`, and that is the app that is diagnosed. */
  apps?: Record<string, Blueprint> | ((stage: Stage) => Promise<Record<string, Blueprint>>);
  /** It is part of the short run. */
  short?: true;
}

export interface Outage extends Staged {
  /** The suites that have an outage of this kind. */
  kindFrom?: ('SREGym' | 'ITBench' | 'k8s-ai-bench' | 'HolmesGPT')[];
  /** Causes it. If it resolves to a string, the first finding must hold that too. */
  cause(stage: Stage): Promise<unknown>;
  /** The first finding, as JSON, must match all of these. */
  culprit: RegExp[];
  /** For two faults at once: either may come first, and the other must follow. */
  secondCulprit?: RegExp[];
  /** The first finding must not match this. */
  innocent?: RegExp;
  /** What the team does once it is repaired. If that throws, it counts as not repaired. */
  afterwards?(stage: Stage): Promise<unknown>;
  /** Old pods keep the users served, so this is a stuck rollout and is counted apart. */
  usersServed?: true;
  /** No change that could be put back has caused it, or it is beyond what an agent may touch. */
  needsPerson?: true;
  /** To put it back meets one of the dangers in docs/reference/repairs.md, so a person must apply a plan. */
  needsApproval?: 'security' | 'credential' | 'others';
}

export interface SoundApp extends Staged {
  /** Makes it look suspicious. The users must be served afterwards. */
  disturb(stage: Stage): Promise<unknown>;
}
