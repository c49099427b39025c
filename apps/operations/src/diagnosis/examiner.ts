import { Injectable } from '@nestjs/common';
import { type MaskedText, Refusal } from '#contracts';
import {
  alertFindings,
  type App,
  cappedFindings,
  checkFindings,
  errorFindings,
  type Explained,
  type History,
  isErrorLine,
  type RawFinding,
  scaledDownFindings,
  type Scope,
  signsAmong,
  silenceIn,
  staleFindings,
  stoppedFinding,
  suspectOf,
} from '#domain';
import { OpenIncidents, type TimelineHead, Timelines } from '#store';
import { Dependencies } from '../dependencies/dependencies.js';
import { Evidence } from '../logs/evidence.js';
import type { Examination, Reference, Specs } from '../runtimes/inspector.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { Histories } from '../timeline/histories.js';
import { LogSamples } from '../timeline/log-samples.js';
import { SealedSpecs } from '../timeline/sealed-specs.js';

const CHANGES_READ = 20;
const INSTANCES_READ = 10;
const TAIL_LINES = 20;
const LINES_QUOTED = 2;

/** What one app shows by itself, with no look at its dependencies. */
export interface Report extends Omit<Examination, 'findings'> {
  findings: Omit<Explained, 'root'>[];
  /** Which state of the app's timeline it rests on. */
  timelineVersion?: number;
  specs: Specs;
  references: Reference[];
  history: History;
  /** Masked: what a failing instance last wrote, or else the errors that the app always logs. */
  logs?: string;
}

@Injectable()
export class Examiner {
  constructor(
    private readonly timelines: Timelines,
    private readonly histories: Histories,
    private readonly incidents: OpenIncidents,
    private readonly specs: SealedSpecs,
    private readonly samples: LogSamples,
    private readonly dependencies: Dependencies,
    private readonly evidence: Evidence,
    private readonly runtimes: Runtimes,
  ) {}

  /** @param thorough whether to read logs and events, which asks the runtime */
  async report(app: App, scope: Scope, thorough: boolean): Promise<Report> {
    const head = (await this.timelines.find(app))?.head;
    const references = this.dependencies.open(app, head);
    const specs = await this.specs.at(app, head);
    const runs = app.state === 'running';
    const [examination, checks] = await Promise.all([
      this.runtimes
        .of(app)
        .inspector.examine(app, specs, thorough && runs ? references : undefined),
      this.checksAndAlerts(app),
    ]);
    const shown = [...examination.findings, ...checks];
    // Most apps are well, and screening them all should not open every timeline.
    const isQuiet = !thorough && runs && shown.length === 0 && head?.state.proof.good;
    const history = isQuiet ? { changes: [], now: Date.now() } : await this.history(app, head);
    const report = {
      ...examination,
      timelineVersion: head?.version,
      specs,
      references,
      history,
      notSeen: [...(head?.state.notSeen ?? []), ...examination.notSeen],
    };
    if (!runs) return { ...report, findings: [stoppedFinding(app, history)], notes: [] };

    const [ofTail, ofErrors] = thorough
      ? await Promise.all([
          this.withTail(app, shown, examination, scope),
          this.errors(app, report, scope),
        ])
      : [];
    const found = [...(ofTail?.findings ?? shown), ...(ofErrors?.findings ?? [])];
    const signs = signsAmong(found);
    const running = examination.instances.filter(({ ended }) => !ended);
    const mayBeCapped =
      signs.length > 0 && !found.some(({ cause }) => cause === 'autoscaler-at-max');
    const theories = [
      ...staleFindings(signs, running, head?.state.config ?? [], history),
      ...scaledDownFindings(history, signs.length > 0, specs.current),
      ...(mayBeCapped ? cappedFindings(history, running.length, specs.current) : []),
    ];
    return {
      ...report,
      findings: [...found, ...theories].map((finding) => ({
        ...finding,
        suspect: suspectOf(finding, history),
      })),
      logs: ofTail?.logs ?? ofErrors?.logs,
      notes: [...report.notes, ...(ofErrors?.notes ?? [])],
      lookedAt: [...report.lookedAt, ...(ofErrors?.lookedAt ?? [])],
      notSeen: [...report.notSeen, ...(ofErrors?.notSeen ?? [])],
    };
  }

  async history(app: App, head?: TimelineHead): Promise<History> {
    return {
      ...(await this.histories.of(app, CHANGES_READ)),
      unwellSince: head?.state.proof.unwellSince,
    };
  }

  private async checksAndAlerts({ id }: App): Promise<RawFinding[]> {
    const [checks, alerts] = await Promise.all([
      this.incidents.ofChecks(id),
      this.incidents.ofAlerts(id),
    ]);
    return [...checkFindings(checks), ...alertFindings(alerts)];
  }

  /** An instance that dies says why in its last lines. They may name the setting that is at fault. */
  private async withTail(
    app: App,
    findings: RawFinding[],
    { health }: Examination,
    scope: Scope,
  ): Promise<{ findings: RawFinding[]; logs?: MaskedText }> {
    const [failing] = signsAmong(findings).filter(
      ({ cause }) => !['failing-check', 'firing-alert'].includes(cause),
    );
    if (
      !failing &&
      health === 'healthy' &&
      !findings.some(({ exitCode }) => exitCode !== undefined)
    )
      return { findings };
    const { instances: [instance] = [], container, exitCode } = failing ?? {};
    // It may be back for a moment, and then only the run before says anything.
    const previous = health === 'healthy' && exitCode !== undefined ? true : undefined;
    const logs = await this.evidence.lastLines(
      app,
      { instance, container, previous },
      TAIL_LINES,
      scope,
    );
    const errors = logs.split('\n').filter(isErrorLine).slice(-LINES_QUOTED);
    const withErrors = (each: RawFinding): RawFinding =>
      each === failing ? { ...each, quotes: [...(each.quotes ?? []), ...errors] } : each;
    return { findings: findings.map(withErrors), logs };
  }

  private async errors(
    app: App,
    { instances, history }: Pick<Report, 'instances' | 'history'>,
    scope: Scope,
  ): Promise<Partial<Report>> {
    const ready = instances.filter((instance) => instance.ready);
    const read = ready.slice(0, INSTANCES_READ);
    if (ready.length === 0) return {};
    const [windows, usual] = await Promise.all([
      this.samples.windows(app, read, scope),
      this.samples.usual(app),
    ]);
    if (windows instanceof Refusal) return { notSeen: [`logs: ${windows.message}`] };

    const findings = errorFindings(windows, usual, history);
    const lines = windows.flatMap((window) => window.lines).sort((one, other) => one.at - other.at);
    const errors = findings.length > 0 ? [] : lines.map(({ text }) => text).filter(isErrorLine);
    const lookedAt = [`logs of ${read.length} of ${ready.length} ready instances`];
    const notes = [
      errors.length > 0 &&
        `Of its last ${lines.length} log lines ${errors.length} look like errors, but these have stopped, or are no more than Belay has seen it log before.`,
      silenceIn(windows, usual, history),
    ].filter((note) => typeof note === 'string');
    return { findings, lookedAt, notes, logs: errors.slice(-LINES_QUOTED).join('\n') || undefined };
  }
}
