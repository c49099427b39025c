import type { RuntimeConfig } from '../apps/runtime.js';
import type { AppStatus, Cause } from '../apps/status.js';
import type { Approval } from '../access/actor.js';
import type { Release } from '../deploys/release.js';
import type { FindingCause } from '../diagnosis/causes.js';
import type { MaskedText } from '../masked-text.js';
import type { Repair } from '../repairs/repair.js';
import type { Change } from '../specs/spec.js';
import type { AnsweredFinding, JobKind, JobResult, StepName } from './views.js';

export interface JobAccepted {
  type: 'job.accepted';
  jobId: string;
  kind: JobKind;
  /** What the app should be from now on. */
  state: AppStatus;
  hold?: boolean;
  envVersion?: number;
  note?: MaskedText;
  /** What it brings, if not what the app has. */
  release?: Release;
  /** That must be built before the app is touched. */
  builds?: boolean;
  /** What a call must also say to repeat it. */
  argument?: string;
  approval?: Approval;
  repair?: Repair;
}

export interface JobBuilt {
  type: 'job.built';
  jobId: string;
  release: Release;
}

/** How the app was before a job, which the job is judged against. */
export interface Baseline {
  /** The ids of the checks that passed. */
  passing?: string[];
  /** The names of the alerts that were firing. */
  firing?: string[];
  /** For a repair: the app's first finding. */
  finding?: FindingCause;
}

/** Recorded once, before the runtime is touched. */
export interface JobBegan {
  type: 'job.began';
  jobId: string;
  wasDown: boolean;
  baseline?: Baseline;
}

export interface JobStepped {
  type: 'job.stepped';
  jobId: string;
  step: StepName;
}

/** The job gives up on its change, and now works to put back what last ran. */
export interface JobReverting {
  type: 'job.turned-back';
  jobId: string;
  endsAs: 'reverted' | 'cancelled';
  state: AppStatus;
  runtime?: RuntimeConfig;
  cause?: Cause;
  /** Why it was cancelled. */
  note?: MaskedText;
}

export interface JobEnded {
  type: 'job.ended';
  jobId: string;
  status: JobResult;
  summary: string;
  cause?: Cause;
  /** The app now runs as recorded, well or not, so that is what a later job would go back to. */
  inEffect: boolean;
  /** It went back, and all of that was written. */
  tookBack?: true;
  finding?: AnsweredFinding;
  /** That of a cancel which had nothing to turn back. */
  note?: MaskedText;
}

/** A change that somebody made outside Belay. It is history from the start. */
export interface JobWitnessed {
  type: 'job.witnessed';
  jobId: string;
  kind: JobKind;
  summary: string;
  /** What ran from then on. */
  release: Release;
  /** Empty if it is from before the app was adopted. */
  changes: Change[];
  envVersion?: number;
  /** The runtime's own number for it, and its time, if it is from before the app was adopted. */
  revision?: number;
  happenedAt?: string;
}

export type JobEvent =
  JobAccepted | JobBuilt | JobBegan | JobStepped | JobReverting | JobEnded | JobWitnessed;
