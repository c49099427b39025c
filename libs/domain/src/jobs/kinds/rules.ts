import type { ActionOptions, AppStatus, Change, Field, Refusal, Release, Repair } from '#contracts';
import type { App } from '../../apps/app.js';
import type { Trait } from '../../runtimes/traits.js';

/** What holds for a job of one kind, whoever starts it. */
export interface JobRules {
  /** The fields of the spec that it changes. Their owners are asked, and they are put back if it fails. */
  writes: Field[];
  replacesPods: boolean;
  /** `leave` lets a job that has begun, and that brings no change, run on unwatched. */
  onCancel: 'revert' | 'leave' | 'refuse';
}

export interface ActionInput extends ActionOptions {
  /** For a rollback: what history has to return to, if anything. */
  release?: Release;
  /** What the runtime would write for it, or why it cannot. */
  repair?: Repair | Refusal;
}

/** For a job that is asked for by its name. */
export interface ActionRules extends JobRules {
  /** The states that allow it. */
  from: AppStatus[];
  /** The further cases in which a person, but no agent, may ask for it. */
  alsoForPeople?(app: App, input: ActionInput): boolean;
  /** Whether the app runs afterwards. */
  leaves: 'running' | 'stopped';
  /** What the app's runtime must be able to do, each with the refusal if it cannot. */
  needs?: Partial<Record<Trait, () => Refusal>>;
  /** When a person asks for it, it cancels the open job rather than being refused as busy. */
  takesOver: boolean;
  /** What it would change in the record, or why its input is refused. */
  changes(app: App, input: ActionInput): Change[] | Refusal;
}
