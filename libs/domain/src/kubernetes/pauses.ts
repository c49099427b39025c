import type { JobStatus, NotificationOf, Source } from '#contracts';

export const REMINDER_MS = 2 * 3_600_000;

/** A shorter failure to resume is most likely an API server that restarts. */
const RESUME_GRACE_MS = 60_000;

/** One field of one object, whose value keeps a controller from syncing. */
export interface Pause {
  source: Source;
  cluster: string;
  namespace: string;
  /** Such as `application/shop`. */
  object: string;
  field: string[];
  /** Both are undefined where the field is absent. */
  value?: unknown;
  former?: unknown;
  /** The other objects that it keeps from being synced. */
  holdsUp: string[];
}

/** An app's need of a pause. Several apps may need one, which lasts until the last has let go. */
export interface PauseProgress {
  /** It is `pausing` until its job has succeeded. */
  state: 'pausing' | 'paused' | 'resuming';
  /** The source's revision, as people were last notified of it. */
  revision?: string;
  holdsBackRevision?: boolean;
  /** The `comparison` that stood when the app's last job had ended. Its verdict may be older than that job's change. */
  staleComparison?: string;
  /** Both in epoch milliseconds. */
  notifiedAt?: number;
  resumingSince?: number;
}

/** What the cluster says of a pause. */
export interface SyncStatus {
  isPaused: boolean;
  revision?: string;
  /** Argo CD goes on comparing git with what runs. `id` changes with each new verdict. */
  comparison?: { id: string; synced: boolean };
}

export interface PauseCircumstances {
  /** The status of the job that paused the sync. */
  jobStatus: JobStatus;
  appIsBusy: boolean;
  appIsDeleted: boolean;
  /** Undefined if the cluster does not answer. */
  status?: SyncStatus;
  now: number;
}

type Occasion = NotificationOf<'sync.paused'>['occasion'];

/** `forget` leaves the cluster as it is. `caught-up` resumes too, and ends the overrides. */
export type PauseStep =
  | { do: 'nothing' | 'resume' | 'caught-up' }
  | { do: 'forget'; notify?: Occasion }
  | { do: 'record'; progress: PauseProgress; notify?: Occasion };

/** No step resumes by the clock, or in order to compare: that would bring the outage back. */
export function nextPauseStep(progress: PauseProgress, now: PauseCircumstances): PauseStep {
  const { jobStatus, appIsBusy, appIsDeleted, status } = now;
  if (progress.state === 'pausing' && jobStatus !== 'succeeded')
    return { do: appIsBusy ? 'nothing' : 'resume' };
  if (status?.isPaused === false) return { do: appIsBusy ? 'nothing' : 'forget' };
  if (appIsDeleted) return { do: 'forget', notify: 'app-deleted' };

  const comparison = appIsBusy ? undefined : status?.comparison;
  const { staleComparison = comparison?.id } = progress;
  if (comparison?.synced && comparison.id !== staleComparison) return { do: 'caught-up' };

  const { revision = progress.revision } = status ?? {};
  const isNew = progress.revision !== undefined && revision !== progress.revision;
  const notify = occasionFor(progress, isNew, now.now);
  if (!notify && staleComparison === progress.staleComparison && revision === progress.revision)
    return { do: 'nothing' };
  return {
    do: 'record',
    notify,
    progress: {
      state: 'paused',
      revision,
      holdsBackRevision: isNew || progress.holdsBackRevision,
      staleComparison,
      notifiedAt: notify ? now.now : progress.notifiedAt,
    },
  };
}

/** The next step for a pause that has been ended, but could not be resumed in the cluster. */
export function afterFailedResume(progress: PauseProgress, now: number): PauseStep {
  const { resumingSince = now, notifiedAt = -Infinity } = progress;
  const dueAt =
    notifiedAt > resumingSince ? notifiedAt + REMINDER_MS : resumingSince + RESUME_GRACE_MS;
  return now < dueAt
    ? { do: 'nothing' }
    : { do: 'record', notify: 'cannot-resume', progress: { ...progress, notifiedAt: now } };
}

function occasionFor(
  { notifiedAt }: PauseProgress,
  hasNewRevision: boolean,
  now: number,
): Occasion | undefined {
  if (hasNewRevision) return 'new-revision';
  if (notifiedAt === undefined) return 'paused';
  return now - notifiedAt >= REMINDER_MS ? 'reminder' : undefined;
}
