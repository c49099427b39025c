import { Injectable } from '@nestjs/common';
import {
  type App,
  type Condition,
  firstProof,
  isTakenBack,
  judgeProof,
  proofAfterChange,
} from '#domain';
import {
  Checks,
  newId,
  OpenIncidents,
  type TimelineHead,
  Timelines,
  type TimelineState,
} from '#store';
import { Dependencies, isDown } from '../dependencies/dependencies.js';
import type { Examination, Reference } from '../runtimes/inspector.js';
import { conditionIn, healthAfter } from './condition.js';
import type { Entry } from './entries.js';

type Progress = Pick<TimelineState, 'changeId' | 'proof' | 'last' | 'healthAfter'>;

/** What one look at an app has shown. */
interface Look {
  specId: string;
  entries: Entry[];
  examination: Examination;
  references: Reference[];
  now: number;
}

interface Judgement {
  progress: Progress;
  /** When time alone may change the judgement. */
  dueAt: number;
  /** The app serves at this moment, which does not yet make its spec good. */
  works: boolean;
  /** A spec that was good is so no longer. */
  takesBack: boolean;
  hasJustSettled: boolean;
}

/** Judges whether the spec that an app runs is good, by its instances, its checks and its alerts. */
@Injectable()
export class SpecJudge {
  constructor(
    private readonly timelines: Timelines,
    private readonly dependencies: Dependencies,
    private readonly checks: Checks,
    private readonly incidents: OpenIncidents,
  ) {}

  async of(app: App, head: TimelineHead | undefined, look: Look): Promise<Judgement> {
    const { specId, entries, examination, references, now } = look;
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
    // A check that fails under it shows that it broke the app, though the instances are ready.
    const failsCheck =
      !condition.excused &&
      condition.failingChecks.some(({ confirmed, since }) => confirmed && since >= proof.since);
    const result = { ...shown, faulty: shown.faulty || failsCheck };
    const health = isSettled ? progress.healthAfter : healthAfter(app, examination.health, result);
    return {
      progress: { ...progress, proof, healthAfter: health },
      dueAt,
      works: shown.ready && !shown.faulty && !shown.unreachable,
      takesBack: progress.proof.good && !proof.good,
      hasJustSettled: proof.settled === true && !isSettled,
    };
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
