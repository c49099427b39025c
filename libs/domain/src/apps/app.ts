import type {
  Actor,
  AppStatus,
  Baseline,
  Change,
  EnvAnswer,
  GitCredentials,
  PreviewBrief,
  PreviewExtension,
  PreviewOrigin,
  PreviewSettings,
  Release,
  Repair,
  JobBrief,
  JobView,
  RuntimeConfig,
  StepName,
  Variable,
  WorkloadFacts,
} from '#contracts';
import type { Span } from '../billing/paid.js';
import type { AppBilling } from '../billing/period.js';

export interface App {
  id: string;
  organizationId: string;
  projectId: string;
  environmentId: string;
  name: string;
  runtime: RuntimeConfig;
  domains: string[];
  /** The ids of the apps that a person has said it needs. One may have been deleted since. */
  dependsOn: string[];
  billing?: AppBilling;
  /** The time that the wallet has paid for, oldest first. It outlives a removal of `billing`. */
  paid?: Span[];
  createdAt: string;
  deleted: boolean;
  state: AppStatus;
  held: boolean;
  /** A person is starting a held app. The hold comes back unless that job gets to its end. */
  liftingHold?: true;
  release: Release | null;
  build: { arguments: Record<string, Variable>; credentials?: GitCredentials };
  env: Env;
  /** The latest job, open or ended. */
  job: Job | null;
  /** How the record differs from what last ran. A job that reverts inverts these. */
  pending: PendingChange[];
  /** What last ran was down when last seen, so a start has nothing healthy to go back to. */
  lastRanDown: boolean;
  /**
   * A job was cut short, and none has finished since. The runtime may be anywhere between what last
   * ran and what that job wanted, so the app's health says nothing about either.
   */
  interrupted?: true;
  recentCalls: RecentCall[];
  /** How often anybody has changed it. A plan holds only for the count that it was made at. */
  changeCount: number;
  /** For an app on Kubernetes. */
  workload?: AdoptedWorkload;
  /** What somebody has changed outside Belay, and Belay has not set since. */
  externalChanges: Change[];
  /** The ids of repairs that have begun to write, and are not in effect. Any other job takes them back. */
  unsettledRepairs?: string[];
  /** By path, the numbers that agents have moved. */
  agentMoves?: Record<string, AgentMove>;
  /** When a restore was last accepted. */
  restoredAt?: string;
  /** Once a person has set previews up for it. */
  previews?: PreviewSettings & { variables: Record<string, Variable> };
  /** If it is itself a preview. */
  preview?: PreviewOrigin;
  lastExtension?: PreviewExtension;
}

export interface AgentMove {
  /** What a person or the manifest had set, if anything. */
  base?: number;
  /** What agents have set since. Any other value is somebody else's, and so a new base. */
  values: number[];
}

export interface AdoptedWorkload {
  facts: WorkloadFacts;
  lost: boolean;
}

export interface Env {
  version: number;
  variables: Record<string, Variable>;
  plain: string[];
  /** Names that join `plain` once they are set. */
  plainAhead?: string[];
  locked: string[];
}

export type PendingChange = Change & {
  /**
   * A job has begun to write it, so the runtime may have any value that it has had since. It stays
   * pending until a job ends in effect, even if the record is back at `from`.
   */
  attempted?: true;
};

export interface Job extends Omit<JobView, 'actor' | 'version' | 'differences'> {
  actor: Actor;
  release: Release | null;
  /** Its release is still to be built. */
  unbuilt: boolean;
  /** For a preview's job: the app whose grant shows it, also once the preview has gone. */
  parentId?: string;
  /** The app's state before the job. */
  from: AppStatus;
  wasDown: boolean;
  baseline?: Baseline;
  repair?: Repair;
  /** Set once it is reverting: how it ends if what last ran comes back. */
  endsAs?: 'reverted' | 'cancelled';
}

/** An agent's accepted call, kept for as long as sending it again would be a repeat. */
export interface RecentCall {
  connectionId: string;
  at: string;
  /** An action with its argument, or an env call's fingerprint. */
  request: string;
  job?: JobBrief;
  env?: Pick<EnvAnswer, 'set' | 'removed' | 'notSet' | 'envVersion' | 'applies'>;
  preview?: PreviewBrief;
  /** A person has undone its env change. */
  undone?: true;
}

export const lockedNames = ({ env }: App, parent: App | undefined): string[] =>
  [...new Set([...env.locked, ...(parent?.env.locked ?? [])])].sort();

export const isOpen = ({ status }: JobBrief): boolean =>
  status === 'queued' || status === 'running';

export const openJob = ({ job }: App): Job | undefined => (job && isOpen(job) ? job : undefined);

export const stepOf = ({ steps }: Pick<Job, 'steps'>): StepName => steps.at(-1)?.name ?? 'queued';

/** Whether the job may have touched what runs. */
export const hasBegun = (job: Job): boolean => !['queued', 'building'].includes(stepOf(job));

/** A job that is reverting no longer needs its release. */
export const needsBuild = (job: Job): boolean => job.unbuilt && !job.endsAs;

export const briefOf = ({ id, kind, status }: JobBrief): JobBrief => ({ id, kind, status });
