import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Loop, type Pace, RESYNC_MS } from '#queue';
import { Settings } from '#settings';
import {
  Alerts,
  AuditChains,
  Backlog,
  type ChainLink,
  Changes,
  CommittedCalls,
  Database,
  OAuthRecords,
  RepairEdits,
} from '#store';
import { Log, Metrics } from '#telemetry';
import { AuditChain } from '../audit/chain.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;

/** The work that is kept off the path of a call. Every replica does it, and none does it twice. */
@Injectable()
export class Housekeeping implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly unloggedHeads = new Map<string, ChainLink>();
  private readonly sealer = this.every({ busyMs: SECOND, idleMs: RESYNC_MS }, () => this.seal());
  private readonly loops = [
    this.sealer,
    this.every(MINUTE, () => Promise.resolve(this.logHeads())),
    this.every(10 * MINUTE, () => this.forgetOld()),
  ];

  constructor(
    private readonly chain: AuditChain,
    private readonly chains: AuditChains,
    private readonly calls: CommittedCalls,
    private readonly oauth: OAuthRecords,
    private readonly changes: Changes,
    private readonly repairEdits: RepairEdits,
    private readonly alerts: Alerts,
    private readonly settings: Settings,
    private readonly log: Log,
    metrics: Metrics,
    backlog: Backlog,
    database: Database,
  ) {
    database.wakeups.on('audit', () => this.sealer.wake());
    // Here as well as in the notifier, whose being away is what makes it grow.
    metrics.gauge('belay_outbox_lag_seconds', 'Age of the oldest notification in the outbox', () =>
      backlog.outbox(),
    );
  }

  onApplicationBootstrap(): void {
    for (const loop of this.loops) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
    this.logHeads();
  }

  private async seal(): Promise<void> {
    for (const [organizationId, head] of await this.chain.seal()) {
      this.unloggedHeads.set(organizationId, head);
    }
  }

  /** A head that is kept elsewhere shows if the whole database is later set back. */
  private logHeads(): void {
    for (const [organizationId, head] of this.unloggedHeads) {
      this.log.info('Audit chain head', { organizationId, ...head });
    }
    this.unloggedHeads.clear();
  }

  private async forgetOld(): Promise<void> {
    await this.calls.forgetOld();
    await this.oauth.forgetExpired();
    await this.changes.forgetOld();
    await this.repairEdits.forgetOld();
    await this.alerts.forgetOld();
    const before = new Date(Date.now() - this.settings.env.BELAY_AUDIT_RETENTION_DAYS * DAY);
    for (const id of await this.chains.organizationIds()) await this.chain.expire(id, before);
  }

  private every(pace: number | Pace, work: () => Promise<void>): Loop {
    return new Loop(pace, work, (error) => this.log.error('Housekeeping failed', error));
  }
}
