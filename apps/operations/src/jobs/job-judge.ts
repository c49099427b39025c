import { Injectable } from '@nestjs/common';
import type { AnsweredFinding, Baseline, FindingCause } from '#contracts';
import { type App, incidentTitle, type Job } from '#domain';
import { pause } from '#queue';
import { Vault } from '#secrets';
import { AlertSources, Checks, OpenIncidents } from '#store';
import { OwnFindings } from '../diagnosis/own-findings.js';
import { probe } from '../incidents/probe.js';
import { openCheck } from '../incidents/sealing.js';
import type { FiringAlert } from './alert-watch.js';
import type { CheckReading } from './check-watch.js';

/** A check is run at its own pace, but often enough to decide within a watch. */
const LONGEST_PAUSE_SECONDS = 5;
/** Errors count as over only once a log has been without them for a moment. */
const LOOKS_FOR_FINDING = 5;
const FINDING_PAUSE_MS = 2000;

/** Asks what an app's users feel, before a job and after it: its checks and alerts, and for a repair its findings. */
@Injectable()
export class JobJudge {
  constructor(
    private readonly checks: Checks,
    private readonly incidents: OpenIncidents,
    private readonly sources: AlertSources,
    private readonly findings: OwnFindings,
    private readonly vault: Vault,
  ) {}

  async baseline(app: App, job: Job, signal: AbortSignal): Promise<Baseline> {
    const watches =
      app.runtime.watchSeconds > 0 && app.state === 'running' && job.from === 'running';
    // A check's last reading may be a minute old, and the trouble younger.
    const readings = watches ? (await this.read(app, signal)).readings : undefined;
    return {
      passing: readings?.filter(({ status }) => status === 'passing').map(({ id }) => id),
      firing: watches ? (await this.alerts(app))?.map(({ name }) => name) : undefined,
      finding:
        job.repair &&
        (job.from === 'stopped' ? 'stopped' : (await this.findings.of(app))[0]?.cause),
    };
  }

  /** Runs each of the app's checks once. That opens no incident, and closes none. */
  async read(
    app: App,
    signal: AbortSignal,
  ): Promise<{ readings: CheckReading[]; pauseSeconds: number }> {
    const checks = await this.checks.stored(app);
    const readings = await Promise.all(
      checks.map(async (check) => {
        const { name, failuresToOpen } = check.settings;
        return {
          id: check.id,
          name,
          failuresToOpen,
          ...(await probe(openCheck(this.vault, check), signal)),
        };
      }),
    );
    const pauseSeconds = Math.min(
      LONGEST_PAUSE_SECONDS,
      ...checks.map(({ settings }) => settings.intervalSeconds),
    );
    return { readings, pauseSeconds };
  }

  /** The alerts that are firing. Undefined if no alert source covers the app. */
  async alerts(app: App): Promise<FiringAlert[] | undefined> {
    if (!(await this.sources.reach(app))) return undefined;
    const incidents = await this.incidents.ofAlerts(app.id);
    return incidents.map((incident) => ({
      name: incidentTitle(incident),
      since: incident.failingSince,
    }));
  }

  async answered(app: App, cause: FindingCause, signal: AbortSignal): Promise<AnsweredFinding> {
    for (let looks = 1; ; looks++) {
      const gone = await this.isGone(app, cause, signal);
      if (gone || looks === LOOKS_FOR_FINDING || signal.aborted) return { cause, gone };
      await pause(FINDING_PAUSE_MS, signal);
    }
  }

  /** An incident stays open for some runs of its check, which may be minutes. */
  private async isGone(app: App, cause: FindingCause, signal: AbortSignal): Promise<boolean> {
    return cause === 'failing-check'
      ? (await this.read(app, signal)).readings.every(({ status }) => status === 'passing')
      : (await this.findings.of(app)).every((finding) => finding.cause !== cause);
  }
}
