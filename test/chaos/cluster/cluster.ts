import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { JobKind } from '#contracts';
import {
  addNamespace,
  BELAY_KUBECONFIG,
  bounceApiServer,
  kubectl,
  setUpCluster,
} from '../../k8s/support/cluster.js';
import { setUpGitops } from '../../k8s/support/gitops.js';
import { eventually, times } from '../../support/wait.js';
import type { Dice } from '../dice.js';
import { cut, type Deal, outage } from '../faults.js';
import type { Network } from '../network.js';
import { PATIENCE_SECONDS, type Stage } from '../stage.js';
import { CLUSTER_CHECKS } from './checks.js';
import { finish } from './finish.js';
import { Front } from './front.js';
import { CLUSTER_PLANTS } from './plants.js';
import { editByHand, workBesideBelay } from './team.js';
import { Witness } from './witness.js';
import { API_SERVER, type Sort, SORTS, Workload } from './workload.js';

export type ClusterEvidence = Awaited<ReturnType<Cluster['gather']>>;

/** All that a run has only with a cluster. */
export class Cluster {
  readonly checks = CLUSTER_CHECKS;
  readonly plants = CLUSTER_PLANTS;
  private readonly front = new Front();
  private readonly witness = new Witness();
  /** Those that agents and the team work on. */
  private readonly workloads: Workload[] = [];
  private readonly planted: Workload[] = [];
  private protectedId = '';

  private constructor(
    private readonly stage: Stage,
    private readonly network: Network,
    private readonly namespace: string,
  ) {}

  /** For a Belay that has not started. */
  static async open(stage: Stage, network: Network, isReleased: boolean) {
    await setUpCluster();
    const [namespace] = await Promise.all([addNamespace(), setUpGitops()]);
    if (isReleased) {
      const apply = (...args: string[]) => kubectl('apply', '--namespace', namespace, ...args);
      await apply('--filename', 'test/k8s/support/role-0.1.yaml');
      stage.afterUpgrade.push(() =>
        eventually(() => apply('--kustomize', 'k8s/managed-namespace'), PATIENCE_SECONDS),
      );
    }
    const cluster = new Cluster(stage, network, namespace);
    await cluster.witness.follow(namespace);

    // Belay knows a cluster by its address, so all replicas take one way to it.
    const config = JSON.parse(readFileSync(BELAY_KUBECONFIG, 'utf8'));
    config.clusters[0].cluster.server = await network.link(
      API_SERVER,
      await cluster.front.listen(),
    );
    stage.belay.env.KUBECONFIG = `${BELAY_KUBECONFIG}-front`;
    writeFileSync(stage.belay.env.KUBECONFIG, JSON.stringify(config));
    return cluster;
  }

  async populate(count: number) {
    const { stage, workloads } = this;
    this.protectedId = (await stage.belay.addEnvironment('protected', { protected: true })).id;
    workloads.push(
      ...(await times(count, (index) => this.add(`web-${index}`, SORTS[index % SORTS.length]!))),
    );
    stage.workloads.push(...workloads);
    stage.afterUpgrade.push(() => Promise.all(workloads.map((each) => this.bringUp(each))));
  }

  /** Each bug has a workload of its own, which nobody else touches. */
  async sow() {
    const { stage, front } = this;
    await times(this.plants.length, async (index) => {
      const plant = this.plants[index]!;
      const workload = await this.add(`planted-${index}`, plant.sort);
      this.planted.push(workload);
      await this.bringUp(workload);
      await plant.sow({ stage, front, workload });
    });
  }

  live(dice: Dice) {
    return workBesideBelay(this.stage, this.workloads, dice);
  }

  faults(): Deal[] {
    const { front } = this;
    const throttle: Deal = (dice) => {
      const [coin, oneIn] = [dice.fork(), dice.between(1, 3)];
      return outage(
        `throttle one in ${oneIn} requests`,
        'the throttle',
        () => (front.throttles = () => coin.oneIn(oneIn)),
        () => (front.throttles = () => false),
      )(dice);
    };
    const edit: Deal = (dice) => {
      const own = dice.fork();
      return {
        kind: 'edit a workload during its job',
        victim: 'a job',
        strike: () => this.editDuringJob(own),
      };
    };
    return [
      () => ({ kind: 'restart the API server', victim: API_SERVER, strike: bounceApiServer }),
      throttle,
      outage(
        'expire the watches',
        'the watches',
        () => front.fallBehind(),
        () => front.expire(),
      ),
      cut(this.network, API_SERVER),
      edit,
    ];
  }

  /** What this version has yet to do on the cluster. The run goes on until there is nothing. */
  async untried() {
    const { stage } = this;
    const done = await stage.sql(
      `SELECT DISTINCT accepted.data ->> 'kind' AS what FROM events accepted
       JOIN events ended ON ended.stream_id = accepted.stream_id AND ended.data -> 'jobId' = accepted.data -> 'jobId'
       WHERE accepted.type = 'job.accepted' AND ended.type = 'job.ended' AND ended.data ->> 'status' = 'succeeded'
         AND accepted.at > $1 AND accepted.stream_id <> ALL ($2)
       UNION SELECT 'plan' FROM events WHERE type = 'plan.ended' AND data ->> 'status' = 'applied' AND at > $1`,
      [new Date(Math.min(stage.currentSince, Date.now())), stage.processApps.map(({ id }) => id)],
    );
    return [...JobKind.options, 'plan']
      .filter((kind) => !done.some(({ what }) => what === kind))
      .map((kind) => `a successful ${kind} on the cluster`);
  }

  gather(settle: () => Promise<unknown>) {
    return finish(this.stage, [...this.workloads, ...this.planted], this.witness, settle);
  }

  private async add(name: string, sort: Sort) {
    const { stage, namespace } = this;
    const environmentId = sort.isProtected ? this.protectedId : stage.belay.environment.id;
    const workload = new Workload(stage, namespace, name, sort, environmentId);
    await workload.release();
    await workload.adopt();
    return workload;
  }

  /** Resolves when its timeline has begun, and Belay can see all of its objects. */
  private async bringUp(workload: Workload) {
    await workload.configure();
    await eventually(async () => {
      const [timeline] = await this.stage.sql('SELECT state FROM timelines WHERE app_id = $1', [
        workload.id,
      ]);
      assert.deepEqual(timeline?.state.notSeen, []);
    }, PATIENCE_SECONDS);
  }

  private async editDuringJob(dice: Dice) {
    const lasting = this.workloads.filter(({ isPassing }) => !isPassing);
    if (lasting.length === 0) return;
    await eventually(async () => {
      const open = await this.stage.sql('SELECT app_id FROM jobs WHERE open');
      const busy = lasting.filter(({ id }) => open.some(({ app_id }) => app_id === id));
      assert.ok(busy.length > 0, 'No workload has an open job');
      await editByHand(dice.pick(busy), dice);
    }, PATIENCE_SECONDS);
  }
}
