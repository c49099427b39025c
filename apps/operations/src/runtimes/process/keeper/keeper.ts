import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { AppFolder, type Crash, type Launch, type Status } from './folder.js';
import { identify, signal } from './identity.js';
import { LogWriter } from './log-writer.js';
import { probe } from './probe.js';

const GRACE_MS = 10_000;
const FIRST_BACK_OFF_MS = 250;
const MAX_BACK_OFF_MS = 30_000;
/** An instance that lives this long has shown that the crashes before it are over. */
const STABLE_MS = 60_000;
const FAILURES_TO_UNREADY = 3;

const pause = (ms: number, until: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal: until }).catch(() => undefined);

/** Keeps one app running, as one apply asked, until told to stop, and writes down how it fares. */
export class AppKeeper {
  private readonly folder: AppFolder;
  private readonly log: LogWriter;
  private status: Status;

  constructor(
    private readonly launch: Launch,
    private readonly stopping: AbortSignal,
  ) {
    this.folder = new AppFolder(launch.folder);
    this.log = new LogWriter(launch.folder);
    this.status = { revision: launch.revision, keeperPid: process.pid, crashes: 0 };
  }

  async keep(): Promise<void> {
    while (!this.stopping.aborted) {
      const instance = `${this.launch.revision}.${Date.now().toString(36)}`;
      const ending = await this.run(instance).catch((error: Error) => ({ error: error.message }));
      if (this.stopping.aborted) {
        if (this.status.crashes > 0 && !this.status.everReady) this.log.abandon(instance);
        break;
      }
      const crashes = this.status.crashes + 1;
      this.update({
        crashes,
        lastCrash: { instance, ...ending },
        app: undefined,
        readySince: undefined,
      });
      await pause(Math.min(FIRST_BACK_OFF_MS * 2 ** (crashes - 1), MAX_BACK_OFF_MS), this.stopping);
    }
    await this.log.close();
  }

  private async run(instance: string): Promise<Omit<Crash, 'instance'>> {
    const {
      command: [program = '', ...args],
      cwd,
      env,
    } = this.launch;
    // Node would report this as the program's being missing.
    if (!existsSync(cwd)) throw new Error(`The folder ${cwd} does not exist.`);
    const child = spawn(program, args, {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const { pid } = child;
    if (pid === undefined) throw (await once(child, 'error'))[0];

    const startedAt = Date.now();
    this.update({ instance, app: identify(pid), startedAt, everReady: false, unready: undefined });
    const output = this.log.follow(instance, { out: child.stdout, err: child.stderr });
    const exit = once(child, 'exit') as Promise<[number | null, string | null]>;
    const over = new AbortController();
    const watching = this.watchHealth(startedAt, over.signal);

    await Promise.race([
      exit,
      once(this.stopping, 'abort', { signal: over.signal }).catch(() => []),
    ]);
    over.abort();
    if (this.stopping.aborted) {
      signal(-pid, 'SIGTERM');
      // Its output ends when the last of its children has gone too.
      await Promise.race([Promise.all([exit, output]), sleep(GRACE_MS)]);
    }
    signal(-pid, 'SIGKILL');
    const [code, name] = await exit;
    await Promise.race([Promise.all([output, watching]), sleep(1000)]);
    return { exitCode: code ?? undefined, signal: name ?? undefined };
  }

  private async watchHealth(startedAt: number, over: AbortSignal): Promise<void> {
    let failures = 0;
    while (!over.aborted) {
      const unready = await probe(this.launch, Date.now() - startedAt);
      if (over.aborted) return;
      failures = unready === undefined ? 0 : failures + 1;
      const { readySince, crashes } = this.status;
      if (failures === 0 && readySince === undefined) {
        this.update({ readySince: Date.now(), everReady: true, unready });
      } else if (failures >= FAILURES_TO_UNREADY && unready !== this.status.unready) {
        this.update({ readySince: undefined, unready });
      }
      if (crashes > 0 && Date.now() - startedAt > STABLE_MS) this.update({ crashes: 0 });
      await pause(failures === 0 ? 1000 : Math.min(25 * failures, 1000), over);
    }
  }

  private update(changes: Partial<Status>): void {
    this.status = { ...this.status, ...changes };
    this.folder.writeStatus(this.status);
  }
}
