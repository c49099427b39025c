import { Injectable } from '@nestjs/common';
import {
  type ChangeView,
  type Diagnosis,
  type FindingCause,
  type InputOf,
  inspectApp,
  MaskedText,
  Refusal,
  screenApps,
} from '#contracts';
import { type App, CAUSES, hasRival, type Scope } from '#domain';
import { Apps, Changes, Timelines } from '#store';
import { Dependencies } from '../dependencies/dependencies.js';
import { type Answer, Query } from '../execution/handlers.js';
import { Evidence, maskedCause, type MaskOf } from '../logs/evidence.js';
import type { RawCause } from '../runtimes/runtime.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { ChangeViews } from '../timeline/change-views.js';
import { TimelineRecorder } from '../timeline/timeline-recorder.js';
import { Examiner } from './examiner.js';
import { FindingViews } from './finding-views.js';
import { type Conclusion, Investigation, type Traced } from './investigation.js';

const FINDINGS_SHOWN = 4;
const RECENT_CHANGES = 3;
const RECENT_DIFFERENCES = 3;

@Injectable()
export class DiagnosisQueries {
  constructor(
    private readonly apps: Apps,
    private readonly changes: Changes,
    private readonly timelines: Timelines,
    private readonly recorder: TimelineRecorder,
    private readonly examiner: Examiner,
    private readonly dependencies: Dependencies,
    private readonly findings: FindingViews,
    private readonly views: ChangeViews,
    private readonly evidence: Evidence,
    private readonly runtimes: Runtimes,
  ) {}

  @Query(inspectApp)
  async inspect({ app: ref }: InputOf<typeof inspectApp>, scope: Scope): Answer<typeof inspectApp> {
    const found = await this.apps.find(scope, ref);
    if (found instanceof Refusal) return found;
    const { app } = found;
    const conclusion = await this.investigate(app, scope);
    const { report } = conclusion;

    const shown = withoutRedHerrings(conclusion.findings).slice(0, FINDINGS_SHOWN);
    const { cause } = shown.length > 0 ? await this.runtimes.of(app).observe(app) : {};
    const maskOf = this.evidence.masksFor(scope);
    const findings = await Promise.all(
      shown.map((each) => this.findings.of(app, each, report, scope, maskOf)),
    );
    const [first] = shown;
    const isSettled =
      findings[0]?.change && !(first?.suspect && hasRival(first, first.suspect, report.history));
    return {
      health: report.health,
      findings,
      evidence: await evidenceOf(conclusion, cause, () => maskOf(app)),
      notes: report.notes,
      recentChanges: isSettled ? undefined : await this.recent(app, scope, findings[0]?.change),
      lookedAt:
        findings.length > 0 || app.state !== 'running'
          ? undefined
          : [...report.lookedAt, 'checks', 'dependencies', 'recent changes'],
      notSeen: report.notSeen.length > 0 ? report.notSeen : undefined,
    };
  }

  @Query(screenApps)
  async screen({ apps: ids }: InputOf<typeof screenApps>, scope: Scope): Answer<typeof screenApps> {
    const investigation = new Investigation(this.examiner, this.dependencies, scope);
    const causes: Record<string, FindingCause> = {};
    for (const { app } of (await this.apps.list(scope, { ids, limit: ids.length })).items) {
      const [first] = (await investigation.of(app, false)).findings;
      if (first) causes[app.id] = first.anonymous ? 'dependency-down' : first.cause;
    }
    return { causes };
  }

  /** The timeline is nearly always up to date. So the look begins at once, and is repeated only if it was not. */
  private async investigate(app: App, scope: Scope): Promise<Conclusion> {
    const look = (): Promise<Conclusion> =>
      new Investigation(this.examiner, this.dependencies, scope).of(app, true);
    const [first, current] = await Promise.all([
      look(),
      this.recorder.catchUp(app).then(() => this.timelines.find(app)),
    ]);
    return first.report.timelineVersion === current?.head?.version ? first : look();
  }

  private async recent(
    { id: appId }: App,
    scope: Scope,
    shown?: ChangeView,
  ): Promise<ChangeView[]> {
    const { items } = await this.changes.list(scope, { appId, limit: RECENT_CHANGES });
    return this.views.of(
      items.filter(({ id }) => id !== shown?.id),
      scope,
      { most: RECENT_DIFFERENCES },
    );
  }
}

/** @param cause what the runtime itself takes to be wrong */
async function evidenceOf(
  { findings: [first], report }: Conclusion,
  cause: RawCause | undefined,
  mask: () => ReturnType<MaskOf>,
): Promise<Diagnosis['evidence']> {
  const logs = report.logs ? MaskedText.parse(report.logs) : undefined;
  if (!cause || cause.kind !== first?.cause) return { exitCode: first?.exitCode, logs };
  const { exitCode, detail } = await maskedCause(cause, await mask());
  return { exitCode, detail, logs: logs ?? MaskedText.parse('') };
}

/** While a dependency is down, the app's errors need no change of its own to explain them. Nor does an alert, beside any other finding. */
function withoutRedHerrings(findings: Traced[]): Traced[] {
  const isExplained = findings[0]?.root?.isDown;
  return findings
    .filter(
      (each, index) =>
        !each.anonymous || findings.findIndex(({ anonymous }) => anonymous) === index,
    )
    .map((each, index) =>
      (isExplained && CAUSES[each.cause].nature === 'symptom') ||
      (index > 0 && each.cause === 'firing-alert')
        ? { ...each, suspect: undefined }
        : each,
    );
}
