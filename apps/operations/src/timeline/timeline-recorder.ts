import { Injectable } from '@nestjs/common';
import { type App, sameData } from '#domain';
import { pause } from '#queue';
import { Vault } from '#secrets';
import {
  type NewChange,
  type Owned,
  type TimelineHead,
  Timelines,
  type TimelineState,
} from '#store';
import { describeError, Log } from '#telemetry';
import { Dependencies } from '../dependencies/dependencies.js';
import type { SpecReading } from '../runtimes/inspector.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { type Entry, entriesIn, rowOf } from './entries.js';
import { LogSamples } from './log-samples.js';
import { OverrideTracker, type Tracked } from './override-tracker.js';
import { SealedSpecs } from './sealed-specs.js';
import { SharedTurns } from './shared-turns.js';
import { SpecJudge } from './spec-judge.js';

const TRIES = 3;
/** How long a job waits for a timeline that cannot be written, and how often it asks. */
const PATIENCE_MS = 15_000;
const ASK_AGAIN_MS = 1000;

interface Turn {
  isCurrent: boolean;
  dueInMs: number;
}

/** By then the other writer is done, or this replica's watch has caught up. */
const BEHIND: Turn = { isCurrent: false, dueInMs: 250 };
const FAILED: Turn = { isCurrent: false, dueInMs: 5000 };
const NOTHING_TO_RECORD: Turn = { isCurrent: true, dueInMs: Infinity };

/**
 * Keeps an app's timeline up with its runtime. The monitor calls it when something changes,
 * and so does whoever needs the timeline to be current: a job, a diagnosis.
 */
@Injectable()
export class TimelineRecorder {
  private readonly turns = new SharedTurns<Turn>();

  constructor(
    private readonly timelines: Timelines,
    private readonly specs: SealedSpecs,
    private readonly samples: LogSamples,
    private readonly overrides: OverrideTracker,
    private readonly dependencies: Dependencies,
    private readonly judge: SpecJudge,
    private readonly runtimes: Runtimes,
    private readonly vault: Vault,
    private readonly log: Log,
  ) {}

  /** Never throws. Resolves to the milliseconds after which it is due again, if nothing changes before. */
  async catchUp(app: Owned): Promise<number> {
    return (await this.takeTurn(app)).dueInMs;
  }

  /**
   * For a job that is about to replace what may not be on record yet. It waits out a passing fault,
   * but not one that lasts: a revert or a stop matters more than the entry.
   */
  async catchUpBeforeWrite(app: Owned, signal: AbortSignal): Promise<void> {
    const until = performance.now() + PATIENCE_MS;
    while (!(await this.takeTurn(app)).isCurrent && performance.now() < until) {
      await pause(ASK_AGAIN_MS, signal);
      signal.throwIfAborted();
    }
  }

  private takeTurn(app: Owned): Promise<Turn> {
    return this.turns.take(app.id, async () => {
      try {
        for (let tries = 0; tries < TRIES; tries++) {
          const turn = await this.record(app);
          if (turn) return turn;
        }
        return BEHIND;
      } catch (error) {
        this.log.warn('Reading a spec failed', { appId: app.id, error: describeError(error) });
        return FAILED;
      }
    });
  }

  /** Undefined if another replica has written meanwhile. */
  private async record(owned: Owned): Promise<Turn | undefined> {
    const { app, head } = (await this.timelines.find(owned)) ?? {};
    if (!app || app.state === 'deleting') return NOTHING_TO_RECORD;
    const { inspector } = this.runtimes.of(app);
    const before = await this.specs.at(app, head);
    const { applyId, readAt } = head?.state ?? {};
    const reading = await inspector.readSpec(app, {
      previous: before.current,
      good: before.good,
      applyId,
      readAt,
    });
    if (!reading) return NOTHING_TO_RECORD;

    const now = Date.now();
    const entries =
      head && before.current ? entriesIn(reading, before.current, head.state, now) : [];
    if (!entries) return BEHIND;
    const tracked = await this.overrides.track(app, {
      sources: reading.sources,
      previous: before.current,
      entries,
      hadAny: head?.state.overrides !== undefined,
    });
    const specId = this.specs.idOf(app, reading.snapshot);
    const references = await this.dependencies.referencesIn(app, reading);
    const examination = await inspector.examine(app, { ...before, current: reading.snapshot });
    const { progress, dueAt, works, takesBack, hasJustSettled } = await this.judge.of(app, head, {
      specId,
      entries,
      examination,
      references,
      now,
    });
    const state: TimelineState = {
      ...progress,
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
    if (head?.specId === specId && sameData(state, head.state)) return { isCurrent: true, dueInMs };

    const saved = await this.timelines.save(app, head, {
      ...this.rowsOf(app, head, reading, entries, state, tracked),
      specId,
      state,
      addresses: reading.addresses.map((address) => this.dependencies.keyOf(app, address)),
      sealedReferences: this.dependencies.seal(app, references),
      takesBack,
      alongside: tracked.write,
    });
    if (!saved) return undefined;

    if (head && head.state.changeId !== state.changeId && head.state.healthAfter === 'healthy') {
      this.samples.takeLast(app, head.state.changeId, examination.instances, state.proof.since);
    } else if (head ? hasJustSettled : works) {
      this.samples.take(app, state.changeId, examination.instances, Date.now());
    }
    return { isCurrent: true, dueInMs };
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
}
