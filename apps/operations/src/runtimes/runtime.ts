import type { CauseKind, Health, PreviewOrigin, Refusal, Release, RuntimeConfig } from '#contracts';
import type { App } from '#domain';
import type { RawLog } from '#secrets';
import type { Lease, Owned } from '#store';
import { describeError } from '#telemetry';
import type { AppStream, Execution } from '../execution/execution.js';
import type { Inspector } from './inspector.js';
import type { Repairer } from './repairer.js';

/** A cause in the runtime's own words. It becomes a `Cause` only through the mask. */
export interface RawCause {
  kind: CauseKind;
  exitCode?: number;
  /** Belay's own words before the detail. They hold names and numbers only, and are not masked. */
  statement?: string;
  detail: string;
}

type Phase =
  | {
      phase: 'moving';
      /** It rises as the rollout advances. */
      progress: number;
      /** What holds it up, if that is known. */
      cause?: RawCause;
      /** An old instance is taking the time that it has been given to end, which is no delay. */
      draining?: boolean;
    }
  | {
      phase: 'ready';
      /** It changes whenever one is replaced or restarted, which starts the settling again. */
      instances: string;
      /** In place of the app's own, where being ready says little. */
      settleSeconds?: number;
      /** For the job's summary. Names and numbers only. */
      note?: string;
    }
  /** It plainly will not get there. */
  | { phase: 'stuck'; cause: RawCause };

export type Rollout = Phase & {
  /** Something is in the way that only a write removes, so `apply` is to be called once more. */
  applyAgain?: boolean;
};

export const runtimeError = (error: unknown): RawCause => ({
  kind: 'runtime-error',
  detail: describeError(error),
});

/** Thrown by a runtime when asking again would be of no use. */
export class PermanentError extends Error {
  readonly rawCause: RawCause;

  /** @param message Belay's own words, unless it is `quoted` from the runtime, and so has to be masked */
  constructor(message: string, { quoted = false } = {}) {
    super(message);
    const words = quoted ? { detail: message } : { statement: message, detail: '' };
    this.rawCause = { kind: 'runtime-error', ...words };
  }
}

/** How an app is doing just now. */
export interface Observed {
  health: Health;
  domains: string[];
  cause?: RawCause;
  /** A person has put a hold on it in the runtime. The record does not follow that while a job is open. */
  held?: boolean;
  /** The runtime is off, or no job has reached it yet. The app's status then shows `unknown`. */
  unmanaged?: boolean;
  /** In this time the health may change with nothing to announce it, as when a pod stays unready. */
  recheckMs?: number;
  /**
   * For an app that others can change too. Its workload is read into the record whenever the
   * `fingerprint` changes, and after `trustMs` if there are changes that this does not show.
   */
  workload?: Fingerprint;
  /** The same, for reading its spec into the timeline. */
  spec?: Fingerprint;
}

export interface Fingerprint {
  fingerprint: string;
  trustMs?: number;
}

export interface Adoption {
  /** With its defaults settled, such as the cluster and the container. */
  runtime: RuntimeConfig;
  warning?: string;
  /** Records what was found. It is called inside the transaction, once the app is created. */
  complete(stream: AppStream, execution: Execution): Promise<Refusal | undefined>;
}

/** With nothing given: the failing instance if there is one, else the newest. */
export interface LogSource {
  applyId?: string;
  previous?: boolean;
  instance?: string;
  container?: string;
}

export interface InstanceLog extends RawLog {
  instance?: string;
  /** Only its end was read. Asking for more lines gives older ones. */
  partial?: boolean;
}

export type Built = { release: Release } | { cause: RawCause };

export interface PreviewPlace extends Pick<PreviewOrigin, 'address' | 'model'> {
  runtime: RuntimeConfig;
}

/** All that the rest of operations knows of where apps run. */
export interface Runtime {
  readonly inspector: Inspector;
  /** For a runtime whose apps are workloads. */
  readonly repairer?: Repairer;
  /** Says why an organization cannot have apps here. */
  admit(organizationId: string): Promise<Refusal | undefined>;
  /** For a runtime whose apps exist before Belay knows them: reads one, and changes nothing. */
  adopt?(app: Owned, config: RuntimeConfig): Promise<Adoption | Refusal>;
  /** The other end of `adopt`. It is called inside the transaction that accepts the app's deletion. */
  letGo?(app: App, execution: Execution): Promise<void>;
  /** Says why an app cannot have previews here. */
  admitPreviews?(app: App): Promise<Refusal | undefined>;
  /** Where a new preview would run. It makes nothing: the preview's first job does. */
  placePreview(parent: App, suffix: string): Promise<PreviewPlace | Refusal>;
  /** For an app that pauses syncs: what pausing its workload's would do, or why that cannot be done. It only reads. */
  describePause?(app: App): Promise<string | Refusal | undefined>;
  /** Makes a release ready beside what runs, which it never touches. Never throws. */
  build?(app: App, release: Release, lease: Lease, stop: AbortSignal): Promise<Built>;
  /**
   * Makes the app run, or not, as its record says. Asked twice for one apply id it acts once, and
   * under a lease that has been overtaken it does nothing.
   *
   * @param record brings the timeline up to date. A runtime that others write to calls it before it writes.
   */
  apply(app: App, applyId: string, lease: Lease, record?: () => Promise<unknown>): Promise<void>;
  /** How far that apply has come. Only its own instances are judged. It only reads. */
  rollout(app: App, applyId: string): Promise<Rollout>;
  /** Removes what is no longer needed, once an apply has settled. */
  finish(app: App, lease: Lease): Promise<void>;
  /** Cheap, and over within seconds. Never throws: what cannot be seen is `unknown`. */
  observe(app: App): Promise<Observed>;
  /** Calls `wake` whenever `observe` may answer differently. Returns what ends the subscription. */
  onChange(app: App, wake: () => void): () => void;
  /** @param lines about how many are wanted: it need read no further back than that */
  logs(app: App, source: LogSource, lines: number): Promise<InstanceLog | Refusal>;
  /**
   * Teaches the app's mask the secrets that the runtime itself gives the app. Never throws: a
   * refusal says why it could not, and then the runtime's words must be withheld.
   */
  learnSecrets?(app: App): Promise<Refusal | undefined>;
}
