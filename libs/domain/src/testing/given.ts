import {
  type Action,
  type Actor,
  type AppEvent,
  type Cause,
  type JobProgress,
  MaskedText,
  Refusal,
} from '#contracts';
import { type App, type Job, openJob } from '../apps/app.js';
import { evolveApp } from '../apps/evolve.js';
import type { Decision } from '../decision.js';
import { decideEnvChange } from '../env/decide.js';
import { EnvHistory, type PastEnvChange } from '../env/history.js';
import { decideUndo } from '../env/undo.js';
import { decideAction } from '../jobs/act.js';
import { decideCancel } from '../jobs/cancel.js';
import { decideProgress, applyIdOf } from '../jobs/progress.js';
import { decideAgentUndo, type RepairsUndo } from '../undo/agent-undo.js';

export const agent = (id = 'con_1'): Actor => ({
  type: 'agent',
  agent: 'A',
  connection: { id, name: 'n' },
});
export const PERSON: Actor = { type: 'member', id: 'usr_1', name: 'P' };
export const CRASH: Cause = { kind: 'crash-loop', exitCode: 1, detail: MaskedText.parse('') };

/** An app, and the rules applied to it step by step. A value stands for its own id. */
export class Given {
  app!: App;
  events: AppEvent[] = [];
  protected = false;
  private readonly envChanges: PastEnvChange[] = [];
  private readonly pastJobs = new Map<string, Job>();
  private seconds = 0;
  private jobs = 0;

  constructor(config: object = {}) {
    const runtime = {
      kind: 'process',
      command: ['x'],
      settleSeconds: 3,
      provenSeconds: 60,
      watchSeconds: 0,
      deadlineSeconds: 300,
      ...config,
    };
    const place = { appId: 'app', organizationId: 'org', projectId: 'prj', environmentId: 'env' };
    this.record([{ type: 'app.created', ...place, name: 'web', runtime } as AppEvent], PERSON);
  }

  static running(values: Record<string, string> = {}) {
    const given = new Given();
    if (Object.keys(values).length > 0) given.set(values, PERSON);
    given.act('deploy', PERSON);
    return given.settles();
  }

  static runningVersion(version: string) {
    const given = new Given({ repository: '/git' });
    given.deploy(version, PERSON);
    return given.builds().settles();
  }

  get values() {
    return Object.fromEntries(
      Object.entries(this.app.env.variables).map(([name, { valueId }]) => [name, valueId]),
    );
  }

  after(seconds: number) {
    this.seconds += seconds;
    return this;
  }

  act(action: Action, actor = agent(), hold = false) {
    return this.apply(decideAction(this.app, { ...this.request(actor), action, hold }), actor);
  }

  /** `null` removes a name. */
  set(values: Record<string, string | null>, actor = agent()) {
    const entries = Object.entries(values);
    const set = entries.flatMap(([name, value]) =>
      value === null
        ? []
        : [{ name, valueId: value, bytes: value.length, wellFormed: !value.includes('\0') }],
    );
    const remove = entries.filter(([, value]) => value === null).map(([name]) => name);
    return this.apply(
      decideEnvChange(this.app, {
        ...this.request(actor),
        set,
        remove,
        fingerprint: JSON.stringify(values),
      }),
      actor,
    );
  }

  cancel(actor = PERSON) {
    const request = { ...this.request(actor), jobId: this.app.job?.id ?? '' };
    return this.apply(decideCancel(this.app, request), actor);
  }

  deploy(version: string | undefined, actor = agent()) {
    return this.apply(
      decideAction(this.app, { ...this.request(actor), action: 'deploy', version }),
      actor,
    );
  }

  rollBack(version: string, actor = PERSON) {
    const release = { version, artifact: version, build: version };
    return this.apply(
      decideAction(this.app, { ...this.request(actor), action: 'rollback', release }),
      actor,
    );
  }

  /** By default the latest env change. */
  undo(envVersion = this.app.env.version) {
    const history = new EnvHistory(this.envChanges.slice(envVersion - 1));
    const request = { ...this.request(PERSON), envVersion, history };
    return this.apply(decideUndo(this.app, request), PERSON);
  }

  undoAgent(repairs?: RepairsUndo) {
    const past = { history: new EnvHistory(this.envChanges), jobs: [...this.pastJobs.values()] };
    const request = { ...this.request(PERSON), ...past, connection: 'con_1', repairs };
    return this.apply(decideAgentUndo(this.app, request), PERSON);
  }

  /** Of each env change, oldest first. */
  get statuses() {
    const history = new EnvHistory(this.envChanges);
    return this.envChanges.map((change) => history.statusOf(change));
  }

  /** The open job's version is its own commit, and its own folder. */
  builds() {
    const { version = '' } = this.app.job?.release ?? {};
    const release = { version, artifact: version, build: version };
    return this.report({ type: 'building' }).report({ type: 'built', release });
  }

  report(progress: JobProgress) {
    const job = openJob(this.app);
    this.record(job ? decideProgress(this.app, applyIdOf(job), progress) : [], { type: 'system' });
    return this;
  }

  begins(wasDown = false) {
    return this.report({ type: 'began', wasDown });
  }

  settles() {
    return this.begins().report({ type: 'settled' });
  }

  crashes() {
    return this.begins().report({ type: 'stuck', cause: CRASH });
  }

  record(events: AppEvent[], actor: Actor) {
    this.events = events;
    for (const event of events) {
      if (event.type === 'env.changed')
        this.envChanges.push({ ...event, restored: event.after, actor });
      this.app = evolveApp(this.app, { ...event, actor, at: this.now });
      if (this.app.job) this.pastJobs.set(this.app.job.id, this.app.job);
    }
  }

  get now() {
    return new Date(this.seconds * 1000).toISOString();
  }

  private request(actor: Actor) {
    return { actor, at: this.now, jobId: `job_${++this.jobs}`, protected: this.protected };
  }

  private apply<Outcome>(decision: Decision<AppEvent, Outcome> | Refusal, actor: Actor) {
    this.record(decision instanceof Refusal ? [] : decision.events, actor);
    return decision instanceof Refusal ? decision : decision.outcome;
  }
}
