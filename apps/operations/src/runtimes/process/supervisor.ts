import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { Loop, RESYNC_MS } from '#queue';
import { Settings } from '#settings';
import {
  Database,
  LeaderLeases,
  ProcessTargets,
  RENEW_LEASE_MS,
  STANDBY_MS,
  type TargetOutline,
} from '#store';
import { Log } from '#telemetry';
import { EnvValues } from '../../env/env-values.js';
import { OperationsOptions } from '../../options.js';
import { inherited } from './inherited.js';
import { AppFolder, type Launch } from './keeper/folder.js';
import { identify, isAlive, signal } from './keeper/identity.js';
import { markFor, withMark } from './keeper/mark.js';
import { ProcessTree } from './keeper/process-tree.js';
import { KeeperDeaths } from './keeper-deaths.js';

const LEADER_LEASE = 'process-supervisor';
/** Between two steps with an app that is not yet as its target says. */
const STEP_MS = 50;
const RETRY_MS = 1000;
const STOP_ALL_MS = 15_000;
const KEEPER = fileURLToPath(new URL('keeper/main.js', import.meta.url));

/**
 * Makes what runs on this machine match the targets. Only the leader among the replicas does. It
 * looks at an app when that has a new target or has lost its keeper, and at all of them in a resync.
 */
@Injectable()
export class Supervisor implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly due = new Set<string>();
  private readonly deaths = new KeeperDeaths((appId) => this.wake(appId));
  private leading = false;
  private resyncAt = 0;
  private readonly loop = new Loop(
    { idleMs: RENEW_LEASE_MS, busyMs: STEP_MS },
    () => this.pass(),
    (error) => this.log.error('Supervising processes failed', error),
  );

  constructor(
    private readonly settings: Settings,
    private readonly leaders: LeaderLeases,
    private readonly targets: ProcessTargets,
    private readonly values: EnvValues,
    private readonly log: Log,
    private readonly database: Database,
    private readonly options: OperationsOptions,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.settings.env.BELAY_PROCESS_RUNTIME) return;
    this.database.wakeups.on('process_targets', (appId) => this.wake(appId));
    this.loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    if (!this.settings.env.BELAY_PROCESS_RUNTIME) return;
    await this.loop.stop();
    this.deaths.clear();
    if (this.options.stopsAppsAtShutdown) await this.stopAll();
    await this.leaders.resign(LEADER_LEASE);
  }

  /** With no id, any target may have changed. */
  private wake(appId?: string): void {
    if (appId === undefined) this.resyncAt = 0;
    else this.due.add(appId);
    if (this.leading) this.loop.wake();
  }

  private async pass(): Promise<number | void> {
    this.leading = await this.leaders.hold(LEADER_LEASE);
    if (!this.leading) {
      this.due.clear();
      this.deaths.clear();
      this.resyncAt = 0;
      return STANDBY_MS;
    }
    for (const target of await this.dueTargets()) {
      const { appId } = target;
      try {
        if (!(await this.converge(target))) this.wake(appId);
      } catch (error) {
        this.log.error('Supervising an app failed', error, { appId });
        setTimeout(() => this.wake(appId), RETRY_MS).unref();
      }
    }
  }

  private async dueTargets(): Promise<TargetOutline[]> {
    const resync = performance.now() >= this.resyncAt;
    const appIds = [...this.due];
    this.due.clear();
    if (resync) this.resyncAt = performance.now() + RESYNC_MS;
    else if (appIds.length === 0) return [];
    try {
      return await this.targets.outlines(resync ? undefined : appIds);
    } catch (error) {
      this.resyncAt = 0;
      throw error;
    }
  }

  /**
   * Takes one step and does not wait for it, so that a slow stop holds up no other app.
   *
   * @returns whether the app is as its target says
   */
  private async converge(target: TargetOutline): Promise<boolean> {
    const { revision: applyId, running } = target;
    const folder = this.folderOf(target);
    const keeper = folder.liveKeeper();
    if (running && keeper?.revision === applyId) {
      this.deaths.follow(target.appId, keeper);
      return true;
    }
    // A replica that was paused wakes up here with targets that are long out of date.
    if (!(await this.leaders.hold(LEADER_LEASE)) || !clear(folder)) return false;

    if (running) {
      await this.launch(folder, target.appId);
      return false;
    }
    if (folder.status()?.revision === applyId) return true;
    // The folder of an app that was deleted a moment ago must not come back.
    if (!(await this.targets.find(target.appId))) return true;
    folder.create();
    folder.writeStatus({ revision: applyId, crashes: 0 });
    return true;
  }

  private async launch(folder: AppFolder, appId: string): Promise<void> {
    const target = await this.targets.find(appId);
    if (!target?.running) return;
    const { organizationId, revision, config, build, variables } = target;
    const { command, port, healthPath, healthHost, healthTimeoutSeconds, cwd } = config;
    const values = await this.values.open({ id: appId, organizationId }, variables);
    const env = { ...inherited(), ...values, ...(port && { PORT: String(port) }) };
    const launch: Launch = {
      folder: folder.path,
      revision,
      command,
      cwd: build ? resolve(folder.releases, build, cwd ?? '') : resolve(cwd ?? folder.work),
      env,
      port,
      healthPath,
      healthHost,
      healthTimeoutSeconds,
    };

    folder.create();
    const child = spawn(...withMark(markFor(folder.path), [process.execPath, KEEPER, appId]), {
      cwd: folder.path,
      env: {},
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    const failed = (error: Error): void =>
      this.log.error('A keeper did not start', error, { appId });
    child.on('error', failed).unref();
    child.stdin.on('error', failed);
    try {
      const keeper = identify(child.pid);
      if (!keeper) throw new Error('The keeper has ended before it was given its app');
      this.deaths.followChild(appId, child);
      // The keeper does nothing until it has its launch, which it gets only once it has the folder.
      folder.claim({ ...keeper, revision });
      child.stdin.write(JSON.stringify(launch));
    } finally {
      child.stdin.end();
    }
  }

  private async stopAll(): Promise<void> {
    let folders = (await this.targets.outlines()).map((target) => this.folderOf(target));
    const deadline = performance.now() + STOP_ALL_MS;
    while (folders.length > 0 && performance.now() < deadline) {
      folders = folders.filter((folder) => !clear(folder));
      await sleep(50);
    }
  }

  private folderOf({ appId }: TargetOutline): AppFolder {
    return AppFolder.of(this.settings.env.BELAY_DATA_DIR, appId);
  }
}

/** Tells whatever runs from this folder to go, and says whether all of it has. */
function clear(folder: AppFolder): boolean {
  const keeper = folder.liveKeeper();
  if (keeper) {
    signal(keeper.pid, 'SIGTERM');
    return false;
  }
  // An app whose keeper was killed has nowhere to write, and nobody to restart it.
  const orphan = folder.status()?.app;
  if (!orphan) return true;
  const wasLeft = new ProcessTree(orphan, markFor(folder.path)).signal('SIGKILL');
  return !wasLeft && !isAlive(orphan);
}
