import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { Loop } from '#queue';
import { Settings } from '#settings';
import { LeaderLeases, Observations, ProcessTargets, type TargetOutline } from '#store';
import { Log } from '#telemetry';
import { EnvValues } from '../../env/env-values.js';
import { Observer } from '../observer.js';
import { inherited } from './inherited.js';
import { judgeHealth } from './health.js';
import { AppFolder, type Launch } from './keeper/folder.js';
import { identify, isAlive, signal } from './keeper/identity.js';

const LEADER_LEASE = 'process-supervisor';
const PASS_MS = 150;
const STOP_ALL_MS = 15_000;
const KEEPER = fileURLToPath(new URL('keeper/main.js', import.meta.url));

/** Makes what runs on this machine match the targets. Only the leader among the replicas does. */
@Injectable()
export class Supervisor implements OnApplicationBootstrap, BeforeApplicationShutdown {
  /** Set where no other replica would take the apps over. The next start resumes them. */
  stopsAppsAtShutdown = false;
  private readonly observer: Observer;
  private readonly loop = new Loop(
    PASS_MS,
    () => this.pass(),
    (error) => this.log.error('Supervising processes failed', error),
  );

  constructor(
    private readonly settings: Settings,
    private readonly leaders: LeaderLeases,
    private readonly targets: ProcessTargets,
    private readonly values: EnvValues,
    private readonly log: Log,
    observations: Observations,
  ) {
    this.observer = new Observer(observations);
  }

  onApplicationBootstrap(): void {
    if (this.settings.env.BELAY_PROCESS_RUNTIME) this.loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    if (!this.settings.env.BELAY_PROCESS_RUNTIME) return;
    await this.loop.stop();
    if (this.stopsAppsAtShutdown) await this.stopAll();
    await this.leaders.resign(LEADER_LEASE);
  }

  private async pass(): Promise<void> {
    if (!(await this.leaders.hold(LEADER_LEASE))) return;
    const targets = await this.targets.outlines();
    for (const target of targets) {
      await this.converge(target).catch((error) => {
        this.log.error('Supervising an app failed', error, { appId: target.appId });
      });
    }
    await this.observer.report(
      targets.map((target) => ({
        appId: target.appId,
        health: judgeHealth(this.folderOf(target).liveStatus(), target, Date.now()),
        domains: [],
      })),
    );
  }

  /** Takes one step and does not wait for it, so that a slow stop holds up no other app. */
  private async converge(target: TargetOutline): Promise<void> {
    const { revision: applyId, running } = target;
    const folder = this.folderOf(target);
    if (running && folder.liveKeeper()?.revision === applyId) return;
    // A replica that was paused wakes up here with targets that are long out of date.
    if (!(await this.leaders.hold(LEADER_LEASE)) || !clear(folder)) return;

    if (running) return this.launch(folder, target.appId);
    if (folder.status()?.revision === applyId) return;
    // The folder of an app that was deleted a moment ago must not come back.
    if (!(await this.targets.find(target.appId))) return;
    folder.create();
    folder.writeStatus({ revision: applyId, crashes: 0 });
  }

  private async launch(folder: AppFolder, appId: string): Promise<void> {
    const target = await this.targets.find(appId);
    if (!target?.running) return;
    const { organizationId, revision, config, build, variables } = target;
    const { command, port, healthPath, cwd } = config;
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
    };

    folder.create();
    const child = spawn(process.execPath, [KEEPER, appId], {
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
      if (!keeper) return;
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
  if (!isAlive(orphan)) return true;
  signal(-orphan.pid, 'SIGKILL');
  return false;
}
