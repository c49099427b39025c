import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { type Identity, isAlive, signal } from './identity.js';

// `revision` is an apply id throughout. Keepers outlive an upgrade, so their files keep that name.

/** What the supervisor sends a keeper, on its standard input so that no file holds the values. */
export interface Launch {
  folder: string;
  revision: string;
  command: string[];
  cwd: string;
  env: Record<string, string>;
  port?: number;
  healthPath?: string;
  healthHost?: string;
  healthTimeoutSeconds?: number;
}

export interface Keeper extends Identity {
  revision: string;
}

export interface Crash {
  instance: string;
  exitCode?: number;
  signal?: string;
  /** Why the command could not be started at all. */
  error?: string;
  /** What is wrong with the first line of its script, if it is one. */
  scriptFault?: string;
  /** Its port, if another program held that. */
  takenPort?: number;
}

/** Times are epoch milliseconds. */
export interface Status {
  revision: string;
  /** Absent once the supervisor has seen to it that nothing runs. */
  keeperPid?: number;
  instance?: string;
  /** Absent once the keeper has ended it, and all that it started. */
  app?: Identity;
  startedAt?: number;
  readySince?: number;
  /** What its health check last said, if it failed. */
  unready?: string;
  /** Its port, if another program has taken that since the app started. */
  takenPort?: number;
  everReady?: boolean;
  /** In a row. */
  crashes: number;
  lastCrash?: Crash;
}

const KEEPER_FILE = 'keeper.json';
const STATUS_FILE = 'status.json';
/** The files that say whether an app runs, and how it fares. */
export const STATE_FILES = [KEEPER_FILE, STATUS_FILE];

/** One app's folder: how the keeper, the supervisor and workers on any replica see each other. */
export class AppFolder {
  constructor(readonly path: string) {}

  static of(dataDir: string, appId: string): AppFolder {
    return new AppFolder(join(dataDir, 'apps', appId));
  }

  /** Where an app without a `cwd` runs. */
  get work(): string {
    return join(this.path, 'work');
  }

  /** Holds a checkout for each build. */
  get releases(): string {
    return join(this.path, 'releases');
  }

  /** Holds a folder of output for each job that built something. */
  get buildLogs(): string {
    return join(this.path, 'builds');
  }

  create(): void {
    mkdirSync(this.work, { recursive: true, mode: 0o700 });
  }

  remove(): Promise<void> {
    this.killBuild();
    return rm(this.path, { recursive: true, force: true, maxRetries: 3 });
  }

  noteBuild(leader: Identity): void {
    writeFileSync(join(this.path, 'build.json'), JSON.stringify(leader));
  }

  /** Ends a build whose replica hangs, and so has lost the job. */
  killBuild(): void {
    const leader = this.read<Identity>('build.json');
    if (isAlive(leader)) signal(-leader.pid, 'SIGKILL');
  }

  liveKeeper(): Keeper | undefined {
    const keeper = this.read<Keeper>(KEEPER_FILE);
    return isAlive(keeper) ? keeper : undefined;
  }

  /** Throws if there is a live keeper: that is what rules out a second copy of the app. */
  claim(keeper: Keeper): void {
    const [draft, claim] = [join(this.path, `keeper.${keeper.pid}`), join(this.path, KEEPER_FILE)];
    writeFileSync(draft, JSON.stringify(keeper));
    try {
      if (!this.liveKeeper()) rmSync(claim, { force: true });
      linkSync(draft, claim);
    } finally {
      rmSync(draft);
    }
  }

  status(): Status | undefined {
    return this.read<Status>(STATUS_FILE);
  }

  /** The status, if the keeper that wrote it is still running. */
  liveStatus(): Status | undefined {
    const [keeper, status] = [this.liveKeeper(), this.status()];
    return keeper && keeper.pid === status?.keeperPid ? status : undefined;
  }

  writeStatus(status: Status): void {
    writeFileAtomic.sync(join(this.path, STATUS_FILE), JSON.stringify(status), { fsync: false });
  }

  /** After a power cut a file may be empty, and then nothing that it spoke of is running either. */
  private read<Content>(name: string): Content | undefined {
    try {
      return JSON.parse(readFileSync(join(this.path, name), 'utf8')) as Content;
    } catch (error) {
      if (error instanceof SyntaxError) return undefined;
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
  }
}
