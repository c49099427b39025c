import { Injectable } from '@nestjs/common';
import { escalate, type Finding, type NextCall } from '#contracts';
import { type App, FINDING_WORDS, type Incident, isPaged, may, openJob } from '#domain';
import { OpenIncidents } from '#store';
import type { CallContext } from '../calls/call-context.js';
import { type HasTool, WAIT_SECONDS } from './next-calls.js';

/** An alert or a check goes on failing for some minutes after the app is well again. */
const CLEARS_WITHIN_MS = 10 * 60_000;

/** What an agent is to do about findings that it has no call for. */
@Injectable()
export class Handovers {
  constructor(private readonly incidents: OpenIncidents) {}

  /** A finding that comes after one with a call gets none: it may well go with that one. */
  async addTo(
    findings: Finding[],
    app: App,
    { principal }: CallContext,
    hasTool: HasTool,
  ): Promise<Finding[]> {
    const [first] = findings;
    if (!first || first.next || openJob(app) || principal.type !== 'agent') return findings;
    const open = await this.incidents.current(app.id);
    const now = new Date().toISOString();
    const awaited = open.find(
      (incident) => isPaged(incident, now) || isClearing(incident, first, app),
    );

    const next: NextCall = awaited
      ? { tool: 'get_incident', arguments: { id: awaited.id, waitSeconds: WAIT_SECONDS } }
      : {
          tool: escalate.name,
          arguments: { app: app.id, summary: `I cannot mend this: ${FINDING_WORDS[first.cause]}.` },
        };
    const isOffered =
      hasTool(next.tool) && (awaited !== undefined || may(principal, escalate.permission));
    return isOffered ? findings.with(0, { ...first, next }) : findings;
  }
}

/** Nothing else is wrong, and a job has just answered it. */
function isClearing({ source, failingSince }: Incident, { cause }: Finding, { job }: App): boolean {
  const isItsFinding =
    cause === (source === 'alert' ? 'firing-alert' : source === 'check' && 'failing-check');
  if (!isItsFinding || job?.status !== 'succeeded' || !job.endedAt) return false;
  return job.createdAt > failingSince && Date.now() - Date.parse(job.endedAt) < CLEARS_WITHIN_MS;
}
