import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { Loop } from '#queue';
import { AdoptedApps, LeaderLeases, Observations } from '#store';
import { Log } from '#telemetry';
import { Executor } from '../../../execution/executor.js';
import { Observer } from '../../observer.js';
import { Clusters } from '../cluster/clusters.js';
import { ClusterWatcher } from './cluster-watcher.js';

const PASS_MS = 250;

@Injectable()
export class Watchers implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly stops: (() => Promise<void>)[] = [];

  constructor(
    private readonly clusters: Clusters,
    private readonly adopted: AdoptedApps,
    private readonly leaders: LeaderLeases,
    private readonly executor: Executor,
    private readonly observations: Observations,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    const { clusters, adopted, leaders, executor, log } = this;
    for (const cluster of clusters.names) {
      const observer = new Observer(this.observations);
      const watcher = new ClusterWatcher(cluster, {
        clusters,
        adopted,
        leaders,
        executor,
        observer,
        log,
      });
      const loop = new Loop(
        PASS_MS,
        () => watcher.pass(),
        (error) => log.error('Watching a cluster failed', error, { cluster }),
      );
      loop.start();
      this.stops.push(() => loop.stop().then(() => watcher.resign()));
    }
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.stops.map((stop) => stop()));
  }
}
