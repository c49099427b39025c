// The console imports this file by itself, as `#job-words`, so it must import nothing.

export interface JobWords {
  /** As in "the env change failed". */
  noun: string;
  /** On a button, and before an app's name in a plan. */
  verb: string;
  underWay: string;
  /** The title of its row in history. */
  done: string;
  /** Whether history shows the job's version beside that title. */
  showsVersion?: true;
  /** How long a caller is told to wait before it looks again. */
  checkAfterSeconds: number;
}

const WORDS = {
  restart: {
    noun: 'restart',
    verb: 'Restart',
    underWay: 'Restarting',
    done: 'Restarted',
    checkAfterSeconds: 10,
  },
  stop: { noun: 'stop', verb: 'Stop', underWay: 'Stopping', done: 'Stopped', checkAfterSeconds: 5 },
  start: {
    noun: 'start',
    verb: 'Start',
    underWay: 'Starting',
    done: 'Started',
    checkAfterSeconds: 10,
  },
  env: {
    noun: 'env change',
    verb: 'Change the env vars of',
    underWay: 'Updating',
    done: 'Env vars updated',
    checkAfterSeconds: 10,
  },
  deploy: {
    noun: 'deploy',
    verb: 'Deploy',
    underWay: 'Deploying',
    done: 'Deployed',
    showsVersion: true,
    checkAfterSeconds: 10,
  },
  rollback: {
    noun: 'rollback',
    verb: 'Roll back',
    underWay: 'Rolling back',
    done: 'Rolled back',
    showsVersion: true,
    checkAfterSeconds: 10,
  },
  restore: {
    noun: 'restore',
    verb: 'Restore',
    underWay: 'Restoring',
    done: 'Restored',
    checkAfterSeconds: 10,
  },
  scale: {
    noun: 'scaling',
    verb: 'Scale',
    underWay: 'Scaling',
    done: 'Scaled',
    checkAfterSeconds: 10,
  },
  resize: {
    noun: 'resize',
    verb: 'Resize',
    underWay: 'Resizing',
    done: 'Resized',
    checkAfterSeconds: 10,
  },
  undo: {
    noun: 'undo',
    verb: 'Undo',
    underWay: 'Undoing',
    done: "Undid an agent's changes",
    checkAfterSeconds: 10,
  },
  delete: {
    noun: 'delete',
    verb: 'Delete',
    underWay: 'Deleting',
    done: 'Deleted',
    checkAfterSeconds: 10,
  },
} satisfies Record<string, JobWords>;

/** A new kind of job starts here. The compiler then asks for its entry in each other table. */
export const JOB_WORDS: Record<keyof typeof WORDS, JobWords> = WORDS;
