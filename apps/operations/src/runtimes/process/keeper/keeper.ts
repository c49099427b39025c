import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { AppFolder, type Crash, type Launch, type Status } from './folder.js';
import { identify, signal } from './identity.js';
import { instanceName } from './instance-name.js';
import { LogWriter } from './log-writer.js';
import { markFor } from './mark.js';
import { accepts, isBound, isHeldOutside } from './port.js';
import { probe } from './probe.js';
import { ProcessTree } from './process-tree.js';
import { firstLineFault, start } from './program.js';

const GRACE_MS = 10_000;
/** How long to wait for the previous run to release the port, which a container engine does a moment late. */
const RELEASE_MS = 1500;
const POLL_MS = 100;
const FIRST_BACK_OFF_MS = 250;
const MAX_BACK_OFF_MS = 30_000;
/** An instance that lives this long has shown that the crashes before it are over. */
const STABLE_MS = 60_000;
const FAILURES_TO_UNREADY = 3;

const pause = (ms: number, until: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal: until }).catch(() => undefined);

/** @returns whether it still holds after so long */
async function waitWhile(holds: () => boolean | Promise<boolean>, ms: number): Promise<boolean> {
  const deadline = performance.now() + ms;
  while (await holds()) {
    if (performance.now() >= deadline) return true;
    await sleep(POLL_MS);
  }
  return false;
}

const isTaken = (port: number): Promise<boolean> => waitWhile(() => isBound(port), RELEASE_MS);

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
      const instance = instanceName(this.launch.revision, Date.now());
      const ending = await this.run(instance).catch((error: Error) => ({ error: error.message }));
      if (this.stopping.aborted) {
        if (this.status.crashes > 0 && !this.status.everReady) this.log.abandon(instance);
        this.update({ app: undefined });
        break;
      }
      const crashes = this.status.crashes + 1;
      this.update({
        crashes,
        lastCrash: { instance, ...ending },
        app: undefined,
        readySince: undefined,
        takenPort: undefined,
      });
      await pause(Math.min(FIRST_BACK_OFF_MS * 2 ** (crashes - 1), MAX_BACK_OFF_MS), this.stopping);
    }
    await this.log.close();
  }

  private async run(instance: string): Promise<Omit<Crash, 'instance'>> {
    const { port, folder } = this.launch;
    // Whatever answers before the app has started would pass its health check for it.
    if (port !== undefined && (await waitWhile(() => accepts(port), RELEASE_MS))) {
      return { takenPort: port };
    }
    if (this.stopping.aborted) return {};
    const { child, pid } = await start(this.launch);

    const [app, startedAt] = [identify(pid), Date.now()];
    const tree = new ProcessTree(app, markFor(folder));
    this.update({ instance, app, startedAt, everReady: false, unready: undefined });
    const output = this.log.follow(instance, { out: child.stdout, err: child.stderr });
    const exit = once(child, 'exit') as Promise<[number | null, string | null]>;
    const over = new AbortController();
    const watching = this.watchHealth(tree, startedAt, over.signal);

    await Promise.race([
      exit,
      once(this.stopping, 'abort', { signal: over.signal }).catch(() => []),
    ]);
    over.abort();
    if (this.stopping.aborted) {
      tree.signal('SIGTERM');
      await waitWhile(() => tree.signal(0), GRACE_MS);
    }
    // Again and again, since one may start another at that very moment.
    await waitWhile(() => tree.signal('SIGKILL'), GRACE_MS);
    // Where nothing is marked, the tree has lost the group of an app that has crashed.
    signal(-pid, 'SIGKILL');
    const [code, name] = await exit;
    await Promise.race([Promise.all([output, watching]), sleep(1000)]);

    const diedAtStart = !this.stopping.aborted && !this.status.everReady;
    return {
      exitCode: code ?? undefined,
      signal: name ?? undefined,
      scriptFault: diedAtStart ? firstLineFault(this.launch, code) : undefined,
      takenPort: diedAtStart && port !== undefined && (await isTaken(port)) ? port : undefined,
    };
  }

  private async watchHealth(
    tree: ProcessTree,
    startedAt: number,
    over: AbortSignal,
  ): Promise<void> {
    const { port } = this.launch;
    let failures = 0;
    // Finding out who listens is slow, so the answer is kept while the port stays open.
    let ownsPort = false;
    while (!over.aborted) {
      const { listening, unready } = await probe(this.launch, Date.now() - startedAt);
      if (over.aborted) return;
      ownsPort = listening && port !== undefined && (ownsPort || !isHeldOutside(tree, port));
      const takenPort = listening && !ownsPort ? port : undefined;
      failures = unready === undefined && takenPort === undefined ? 0 : failures + 1;

      const { readySince, crashes, lastCrash } = this.status;
      const isDown = readySince === undefined || failures >= FAILURES_TO_UNREADY;
      const isNews = unready !== this.status.unready || takenPort !== this.status.takenPort;
      if (failures === 0 && readySince === undefined) {
        this.update({ readySince: Date.now(), everReady: true, unready, takenPort });
      } else if (isDown && isNews) {
        this.update({ readySince: undefined, unready, takenPort });
      }
      const gotPortBack = ownsPort && lastCrash?.takenPort !== undefined;
      const isStable = gotPortBack || Date.now() - startedAt > STABLE_MS;
      if (crashes > 0 && isStable) this.update({ crashes: 0 });
      await pause(failures === 0 ? 1000 : Math.min(25 * failures, 1000), over);
    }
  }

  private update(changes: Partial<Status>): void {
    this.status = { ...this.status, ...changes };
    this.folder.writeStatus(this.status);
  }
}
