import {
  type BeforeApplicationShutdown,
  Injectable,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { sameData } from '#domain';
import { Loop, RESYNC_MS } from '#queue';
import {
  type AdoptionRuleRow,
  AdoptionRules,
  Database,
  LeaderLeases,
  RENEW_LEASE_MS,
} from '#store';
import { Log } from '#telemetry';
import { Clusters, type Place } from '../cluster/clusters.js';
import type { NamespaceChange } from '../cluster/namespace-cache.js';
import { WORKLOAD_PLURALS } from '../cluster/resources.js';
import { RuleRuns } from './rule-runs.js';

const LEADER_LEASE = 'adoption-rules';
/** The workloads of one upgrade come within this time, and share a run. */
const GATHER_MS = 100;
const RETRY_MS = 30_000;
/** What goes wakes no rule, so this is how soon a status counts it out. */
const RERUN_MS = 5 * 60_000;

const SURVEYED: string[] = [...Object.values(WORKLOAD_PLURALS), 'rollouts', 'canaries'];

interface Followed {
  unsubscribe?: () => void;
  /** The rules that last ran, each with its version. */
  ran?: string;
  dueAt: number;
  running?: Promise<void>;
}

/** Runs a namespace's adoption rules when one changes, or when a workload comes. Only the leader among the replicas does. */
@Injectable()
export class RuleWatch implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new Loop(
    { idleMs: RENEW_LEASE_MS, busyMs: GATHER_MS },
    () => this.pass(),
    (error) => this.failed(error),
  );
  private readonly followed = new Map<string, Followed>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly leaders: LeaderLeases,
    private readonly rules: AdoptionRules,
    private readonly clusters: Clusters,
    private readonly runs: RuleRuns,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.database.wakeups.on('adoption_rules', () => this.loop.wake());
    this.loop.start();
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await this.loop.stop();
    await Promise.all([...this.followed.values()].flatMap(({ running }) => running ?? []));
    if (this.followed.size > 0) await this.leaders.resign(LEADER_LEASE);
  }

  /** It waits for no cluster, so a slow one holds up no other. */
  private async pass(): Promise<number | void> {
    const all = await this.rules.all();
    const rules = all.length > 0 && (await this.leaders.hold(LEADER_LEASE)) ? all : [];
    for (const [key, { unsubscribe, running }] of this.followed) {
      if (running || rules.some((rule) => keyOf(rule) === key)) continue;
      unsubscribe?.();
      this.followed.delete(key);
    }
    for (const [key, place] of new Map(rules.map((rule) => [keyOf(rule), rule]))) {
      const followed = this.followed.get(key) ?? this.follow(place);
      this.followed.set(key, followed);
      this.runIfDue(
        followed,
        rules.filter((rule) => keyOf(rule) === key),
      );
    }
    if (all.length === 0) return RESYNC_MS;
  }

  private follow(place: Place): Followed {
    const followed: Followed = { dueAt: 0 };
    if (!this.clusters.names.includes(place.cluster)) return followed;
    const cache = this.clusters.cache(place);
    const wake = (): void => {
      followed.dueAt = 0;
      this.loop.wake();
    };
    followed.unsubscribe = cache.subscribe((change) => mayBringWorkload(change) && wake());
    // What comes before the first listings is not announced.
    void cache.loaded.then(wake);
    return followed;
  }

  private runIfDue(followed: Followed, rules: AdoptionRuleRow[]): void {
    const versions = rules.map(({ id, version }) => `${id} ${version}`).join();
    const now = performance.now();
    if (followed.running || (followed.ran === versions && now < followed.dueAt)) return;
    Object.assign(followed, { ran: versions, dueAt: now + RERUN_MS });

    const runAll = async (): Promise<void> => {
      for (const rule of rules) {
        const isComplete = await this.runs
          .run(rule, this.stopping.signal)
          .catch((error) => this.failed(error));
        if (!isComplete) followed.dueAt = Math.min(followed.dueAt, performance.now() + RETRY_MS);
      }
    };
    followed.running = runAll().finally(() => {
      followed.running = undefined;
      this.loop.wake();
    });
  }

  private failed(error: unknown): void {
    this.log.error('Running adoption rules failed', error);
  }
}

const keyOf = ({ cluster, namespace }: Place): string => `${namespace} ${cluster}`;

/** A workload that is new, or has other labels. A change of its status is neither. */
function mayBringWorkload(change: NamespaceChange): boolean {
  if (change === 'all') return true;
  const [was, is] = change.items;
  return (
    SURVEYED.includes(change.plural) &&
    (!is || !sameData(was?.metadata?.labels, is.metadata?.labels))
  );
}
