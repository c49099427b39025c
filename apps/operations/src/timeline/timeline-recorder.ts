import { Injectable } from '@nestjs/common';
import {
  type App,
  type Condition,
  firstProof,
  isTakenBack,
  judgeProof,
  proofAfterChange,
  sameData,
} from '#domain';
import { Vault } from '#secrets';
import {
  Checks,
  type NewChange,
  newId,
  OpenIncidents,
  type Owned,
  type TimelineHead,
  Timelines,
  type TimelineState,
} from '#store';
import { describeError, Log } from '#telemetry';
import { Dependencies, isDown } from '../dependencies/dependencies.js';
import type { Reference, SpecReading } from '../runtimes/inspector.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { conditionIn, healthAfter } from './condition.js';
import { type Entry, entriesIn, rowOf } from './entries.js';
import { LogSamples } from './log-samples.js';
import { OverrideTracker, type Tracked } from './override-tracker.js';
import { SealedSpecs } from './sealed-specs.js';
import { SharedTurns } from './shared-turns.js';

const TRIES = 3;
/** By then the other writer is done, or this replica's watch has caught up. */
const SOON_MS = 250;
const RETRY_MS = 5000;

type Progress = Pick<TimelineState, 'changeId' | 'proof' | 'last' | 'healthAfter'>;

/**
 * Keeps an app's timeline up with its runtime, and judges whether its spec is good. The monitor calls it
 * when something changes, and so does whoever needs the timeline to be current: a job, a diagnosis.
 */
@Injectable()
export class TimelineRecorder {
  private readonly turns = new SharedTurns<number>();

  constructor(
    private readonly timelines: Timelines,
    private readonly specs: SealedSpecs,
    private readonly samples: LogSamples,
    private readonly overrides: OverrideTracker,
    private readonly dependencies: Dependencies,
    private readonly checks: Checks,
    private readonly incidents: OpenIncidents,
    private readonly runtimes: Runtimes,
    private readonly vault: Vault,
    private readonly log: Log,
  ) {}

  /** Never throws. Resolves to the milliseconds after which it is due again, if nothing changes before. */
  catchUp(app: Owned): Promise<number> {
    return this.turns.take(app.id, async () => {
      try {
        for (let tries = 0; tries < TRIES; tries++) {
          const dueInMs = await this.record(app);
          if (dueInMs !== undefined) return dueInMs;
        }
        return SOON_MS;
      } catch (error) {
        this.log.warn('Reading a spec failed', { appId: app.id, error: describeError(error) });
        return RETRY_MS;
      }
    });
  }

  /** Undefined if another replica has written meanwhile. */
  private async record(owned: Owned): Promise<number | undefined> {
    const { app, head } = (await this.timelines.find(owned)) ?? {};
    if (!app || app.state === 'deleting') return Infinity;
    const { inspector } = this.runtimes.of(app);
    const before = await this.specs.at(app, head);
    const { applyId, readAt } = head?.state ?? {};
    const reading = await inspector.readSpec(app, {
      previous: before.current,
      good: before.good,
      applyId,
      readAt,
    });
    if (!reading) return Infinity;

    const now = Date.now();
    const entries =
      head && before.current ? entriesIn(reading, before.current, head.state, now) : [];
    if (!entries) return SOON_MS;
    const tracked = await this.overrides.track(app, {
      sources: reading.sources,
      previous: before.current,
      entries,
      hadAny: head?.state.overrides !== undefined,
    });
    const specId = this.specs.idOf(app, reading.snapshot);
    const references = await this.dependencies.referencesIn(app, reading);
    const examination = await inspector.examine(app, { ...before, current: reading.snapshot });
    const shown = conditionIn(app, examination);
    const condition = {
      ...shown,
      failingChecks: await this.failingChecksAndAlerts(app),
      excused: false,
    };

    const progress = head
      ? await this.progress(app, head, entries, specId)
      : firstProgress(condition, now);
    condition.ready &&= (examination.triedAt ?? Infinity) >= progress.proof.since;
    condition.excused =
      isTakenBack(progress.proof, condition) && (await this.hasDependencyDown(app, references));
    const { proof, dueAt = Infinity } = judgeProof(
      progress.proof,
      condition,
      app.runtime.provenSeconds,
      now,
    );
    const isSettled = progress.proof.settled && proof.settled;
    const works = shown.ready && !shown.faulty && !shown.unreachable;
    // A check that fails under it shows that it broke the app, though the instances are ready.
    const failsCheck =
      !condition.excused &&
      condition.failingChecks.some(({ confirmed, since }) => confirmed && since >= proof.since);
    const result = { ...shown, faulty: shown.faulty || failsCheck };
    const state: TimelineState = {
      ...progress,
      proof,
      healthAfter: isSettled ? progress.healthAfter : healthAfter(app, examination.health, result),
      workedSpecId: head?.goodSpecId ? undefined : works ? specId : head?.state.workedSpecId,
      applyId: reading.applyId ?? applyId,
      config: reading.config,
      notSeen: reading.notSeen,
      overrides: tracked.count,
      links: this.vault.sign([reading.addresses, references]),
      ...(head?.specId === specId
        ? { versions: head.state.versions, readAt: head.state.readAt }
        : { versions: reading.versions, readAt: now }),
    };
    const dueInMs = Math.min(dueAt - now, tracked.dueInMs);
    if (head?.specId === specId && sameData(state, head.state)) return dueInMs;

    const saved = await this.timelines.save(app, head, {
      ...this.rowsOf(app, head, reading, entries, state, tracked),
      specId,
      state,
      addresses: reading.addresses.map((address) => this.dependencies.keyOf(app, address)),
      sealedReferences: this.dependencies.seal(app, references),
      takesBack: progress.proof.good && !proof.good,
      alongside: tracked.write,
    });
    if (!saved) return undefined;

    if (head && head.state.changeId !== state.changeId && head.state.healthAfter === 'healthy') {
      this.samples.takeLast(app, head.state.changeId, examination.instances, proof.since);
    } else if (head ? proof.settled && !isSettled : works) {
      this.samples.take(app, state.changeId, examination.instances, Date.now());
    }
    return dueInMs;
  }

  /** An autoscaler's step leaves the proof as it is, and so does a spec that differs in nothing that shows. */
  private async progress(
    app: App,
    { state }: TimelineHead,
    entries: Entry[],
    specId: string,
  ): Promise<Progress> {
    const latest = entries.at(-1);
    const last = latest
      ? { id: latest.id, origin: latest.origin, objects: latest.objects }
      : state.last;
    const change = entries.findLast(({ origin }) => origin.kind !== 'autoscaler');
    if (!change)
      return { changeId: state.changeId, proof: state.proof, healthAfter: state.healthAfter, last };
    const { good = false } = (await this.timelines.spec(app, specId)) ?? {};
    const since = change.id === state.changeId ? state.proof.since : change.origin.at;
    return {
      changeId: change.id,
      proof: proofAfterChange(state.proof, since, good),
      healthAfter: 'unknown',
      last,
    };
  }

  private rowsOf(
    app: App,
    head: TimelineHead | undefined,
    { snapshot }: SpecReading,
    entries: Entry[],
    { changeId, proof }: TimelineState,
    { details }: Tracked,
  ): { specs: { id: string; sealed: string }[]; changes: NewChange[] } {
    const specs = [...entries.map((entry) => entry.snapshot), snapshot].map((each) =>
      this.specs.seal(app, each),
    );
    const ids = [head?.specId ?? '', ...specs.map(({ id }) => id)];
    const changes: NewChange[] = head
      ? entries.map((entry, index) => ({
          ...rowOf(entry, ids[index] ?? '', ids[index + 1] ?? ''),
          ...details[index],
        }))
      : [
          {
            id: changeId,
            kind: 'baseline',
            at: new Date(proof.since),
            via: null,
            jobId: null,
            fromSpec: null,
            toSpec: ids[1] ?? '',
          },
        ];
    const distinct = new Map(
      specs.filter(({ id }) => id !== head?.specId).map((spec) => [spec.id, spec]),
    );
    return { specs: [...distinct.values()], changes };
  }

  private async failingChecksAndAlerts({ id }: App): Promise<Condition['failingChecks']> {
    const [checks, alerts] = await Promise.all([
      this.checks.failing(id),
      this.incidents.ofAlerts(id),
    ]);
    return [
      ...checks,
      ...alerts.map(({ failingSince }) => ({ since: Date.parse(failingSince), confirmed: true })),
    ];
  }

  private async hasDependencyDown(app: App, references: Reference[]): Promise<boolean> {
    return (
      await this.dependencies.of(app, references, { organizationId: app.organizationId })
    ).some(isDown);
  }
}

const firstProgress = (condition: Condition, now: number): Progress => ({
  changeId: newId('chg'),
  proof: firstProof(condition, now),
  healthAfter: 'unknown',
});
