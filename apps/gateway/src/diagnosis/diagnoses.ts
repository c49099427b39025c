import { Injectable } from '@nestjs/common';
import { type Diagnosis, type Finding, inspectApp, type OutputOf, Refusal } from '#contracts';
import { FINDING_WORDS, isCronJob, MAX_CHECKS_PER_APP, sentences } from '#domain';
import { Checks, EnvChanges, type FoundApp, Incidents, Jobs } from '#store';
import type { CallContext } from '../calls/call-context.js';
import { fitted } from './fit.js';
import { Handovers } from './handovers.js';
import { type HasTool, NextCalls } from './next-calls.js';

const LATEST = { limit: 3 };

type Inspection = OutputOf<typeof inspectApp>;

@Injectable()
export class Diagnoses {
  constructor(
    private readonly jobs: Jobs,
    private readonly envChanges: EnvChanges,
    private readonly checks: Checks,
    private readonly incidents: Incidents,
    private readonly nextCalls: NextCalls,
    private readonly handovers: Handovers,
  ) {}

  async of(
    found: FoundApp,
    call: CallContext,
    hasTool: HasTool = () => true,
  ): Promise<Diagnosis | Refusal> {
    const { app } = found;
    const [inspection, jobs, env, checks] = await Promise.all([
      call.send(inspectApp, { app: app.id }),
      this.jobs.ofApp(call.scope, app.id, LATEST),
      this.envChanges.list(call.scope, app, LATEST),
      this.checks.ofApp(call.scope, app.id),
    ]);
    if (inspection instanceof Refusal) return inspection;

    const { findings: bare, notes: _notes, ...seen } = inspection;
    const withCalls = await Promise.all(
      bare.map(async ({ remedies, ...finding }): Promise<Finding> => ({
        ...finding,
        ...(await this.nextCalls.for(found, remedies, call, hasTool)),
      })),
    );
    const findings = await this.handovers.addTo(withCalls, app, call, hasTool);
    const diagnosis = {
      state: app.state,
      ...verdictOf(found, inspection),
      findings,
      next: findings[0]?.next,
      ...seen,
      changes: { jobs: jobs.items, env: env.items },
    };
    if (checks.length === 0) return fitted(diagnosis);

    const open = {
      appId: app.id,
      status: 'open',
      source: 'check',
      limit: MAX_CHECKS_PER_APP,
    } as const;
    const { items: incidents } = await this.incidents.list(call.scope, open);
    return fitted({ ...diagnosis, checks, incidents });
  }
}

function verdictOf(
  { app }: FoundApp,
  { findings: [first], health, evidence, notes }: Inspection,
): Pick<Diagnosis, 'cause' | 'summary'> {
  if (first) {
    const exit = evidence.exitCode === undefined ? '' : ` (exit code ${evidence.exitCode})`;
    return { cause: first.cause, summary: `Likely cause: ${FINDING_WORDS[first.cause]}${exit}.` };
  }
  if (app.state === 'not_deployed')
    return { cause: 'never-deployed', summary: 'The app has never been deployed.' };
  if (app.state !== 'running')
    return { cause: 'stopped', summary: `The app is not meant to run: it is ${app.state}.` };
  if (isCronJob(app))
    return {
      cause: 'none',
      summary: sentences("Belay finds no fault in the CronJob's runs.", ...notes),
    };
  if (health === 'healthy') {
    return {
      cause: 'none',
      summary: sentences(
        'Belay finds no fault, and the instances are ready. That does not prove that the app works.',
        ...notes,
      ),
    };
  }
  return {
    cause: 'unknown',
    summary: sentences(
      `The app's health is ${health}, and its runtime shows no cause. It may be starting.`,
      ...notes,
    ),
  };
}
