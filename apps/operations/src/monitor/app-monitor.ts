import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { observeWorkload, Refusal } from '#contracts';
import type { App } from '#domain';
import { Loop } from '#queue';
import { Database, LeaderLeases, Observations, RENEW_LEASE_MS, STANDBY_MS } from '#store';
import { Log } from '#telemetry';
import { Executor } from '../execution/executor.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { TimelineRecorder } from '../timeline/timeline-recorder.js';
import { FollowedApps } from './followed-apps.js';

const LEADER_LEASE = 'app-monitor';
/** Changes that come within this time share one write. */
const GATHER_MS = 25;

/** Keeps the record of every app up with its runtime. Only the leader among the replicas does. */
@Injectable()
export class AppMonitor implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new Loop(
    { idleMs: RENEW_LEASE_MS, busyMs: GATHER_MS },
    () => this.pass(),
    (error) => this.log.error('Monitoring apps failed', error),
  );
  /** Present while this replica leads. */
  private followed?: FollowedApps;

  constructor(
    private readonly database: Database,
    private readonly leaders: LeaderLeases,
    private readonly observations: Observations,
    private readonly runtimes: Runtimes,
    private readonly executor: Executor,
    private readonly timeline: TimelineRecorder,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.database.wakeups.on('apps', (appId) => this.followed?.recordChanged(appId));
    this.database.wakeups.on('timelines', (appId) => this.followed?.reconsider(appId));
    this.loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    await this.stepDown();
    await this.leaders.resign(LEADER_LEASE);
  }

  private async pass(): Promise<number | void> {
    if (!(await this.leaders.hold(LEADER_LEASE))) {
      await this.stepDown();
      return STANDBY_MS;
    }
    this.followed ??= new FollowedApps({
      observations: this.observations,
      runtimes: this.runtimes,
      readWorkload: (app) => this.readWorkload(app),
      readSpec: (app) => this.timeline.catchUp(app),
      wake: () => this.loop.wake(),
      onError: (error, appId) => this.log.error('Observing an app failed', error, { appId }),
    });
    return this.followed.pass();
  }

  private async stepDown(): Promise<void> {
    const { followed } = this;
    this.followed = undefined;
    await followed?.close();
  }

  private async readWorkload({ id, organizationId }: App): Promise<boolean> {
    try {
      const result = await this.executor.asSystem(organizationId, observeWorkload, { app: id });
      return !(result instanceof Refusal);
    } catch (error) {
      this.log.error('Reading a workload failed', error, { appId: id });
      return false;
    }
  }
}
