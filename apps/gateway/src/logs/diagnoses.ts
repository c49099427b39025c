import { Injectable } from '@nestjs/common';
import { type Diagnosis, inspectApp, Refusal } from '#contracts';
import { describeCause, MAX_CHECKS_PER_APP } from '#domain';
import { Checks, EnvChanges, type FoundApp, Incidents, Jobs } from '#store';
import type { CallContext } from '../calls/call-context.js';

const LATEST = { limit: 3 };

type Finding = Pick<Diagnosis, 'cause' | 'summary' | 'evidence'>;

const FAILING_CHECK: Finding = {
  cause: 'failing-check',
  summary: 'The runtime shows the app as healthy, but a check of it is failing.',
  evidence: {},
};

@Injectable()
export class Diagnoses {
  constructor(
    private readonly jobs: Jobs,
    private readonly envChanges: EnvChanges,
    private readonly checks: Checks,
    private readonly incidents: Incidents,
  ) {}

  async of(found: FoundApp, call: CallContext): Promise<Diagnosis | Refusal> {
    const { app, health } = found;
    const [finding, jobs, env, checks] = await Promise.all([
      find(found, call),
      this.jobs.ofApp(call.scope, app.id, LATEST),
      this.envChanges.list(call.scope, app, LATEST),
      this.checks.ofApp(call.scope, app.id),
    ]);
    if (finding instanceof Refusal) return finding;
    const changes = { jobs: jobs.items, env: env.items };
    const diagnosis = { state: app.state, health, ...finding, changes };
    if (checks.length === 0) return diagnosis;

    const open = { appId: app.id, status: 'open', limit: MAX_CHECKS_PER_APP } as const;
    const { items: incidents } = await this.incidents.list(call.scope, open);
    const seemsWell = finding.cause === 'none' && incidents.length > 0;
    return { ...diagnosis, ...(seemsWell && FAILING_CHECK), checks, incidents };
  }
}

async function find({ app, health }: FoundApp, call: CallContext): Promise<Finding | Refusal> {
  if (app.state === 'not_deployed') {
    return { cause: 'never-deployed', summary: 'The app has never been deployed.', evidence: {} };
  }
  if (app.state !== 'running') {
    return {
      cause: 'stopped',
      summary: `The app is not meant to run: it is ${app.state}.`,
      evidence: {},
    };
  }

  const seen = await call.send(inspectApp, { app: app.id });
  if (seen instanceof Refusal) return seen;
  const { cause, logs } = seen;
  if (cause) {
    const { kind, exitCode, detail } = cause;
    return {
      cause: kind,
      summary: `Likely cause: ${describeCause(cause)}.`,
      evidence: { exitCode, detail, logs },
    };
  }
  if (health === 'healthy') return { cause: 'none', summary: 'The app is healthy.', evidence: {} };
  const summary = `The app's health is ${health}, and its runtime shows no cause. It may be starting.`;
  return { cause: 'unknown', summary, evidence: { logs } };
}
