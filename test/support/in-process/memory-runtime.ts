import { execFileSync } from 'node:child_process';
import { EventEmitter } from 'node:events';
import type { ProcessRuntime, Release } from '#contracts';
import type { App } from '#domain';
import type { Lease } from '#store';
import type { EnvValues } from '../../../apps/operations/src/env/env-values.js';
import type {
  Built,
  LogSource,
  Observed,
  RawCause,
  Rollout,
  Runtime,
} from '../../../apps/operations/src/runtimes/runtime.js';
import { freePort } from '../ports.js';
import * as built from './built.js';
import { MemoryInstance } from './memory-instance.js';

const configOf = ({ runtime }: App) => runtime as ProcessRuntime;

const git = (app: App, ...args: string[]) =>
  execFileSync('git', args, { cwd: configOf(app).repository, encoding: 'utf8', stdio: 'pipe' });

/** Stands in for the process runtime, and starts no process. It passes the same contract. */
export class MemoryRuntime implements Runtime {
  readonly inspector = new built.inspection.ProcessInspector({
    observe: (app) => this.observe(app),
    instances: async (app) =>
      this.instancesOf(app.id)
        .map((each) => each.facts)
        .reverse(),
  });
  /** Set once operations has started. */
  values!: EnvValues;
  private readonly instances = new Map<string, MemoryInstance[]>();
  private readonly applied = new Map<string, { applyId: string; fence: number }>();
  private readonly changes = new EventEmitter();

  /** All that the app has had, oldest first. */
  instancesOf(appId: string) {
    return this.instances.get(appId) ?? [];
  }

  async admit() {
    return undefined;
  }

  async placePreview(parent: App) {
    const port = await freePort();
    return { runtime: { ...configOf(parent), port }, address: `http://127.0.0.1:${port}` };
  }

  /** A version is the env vars in its `version.json`, as for `fixtures/versioned.mjs`. */
  async build(app: App, { version, artifact }: Release): Promise<Built> {
    try {
      const commit = git(app, 'rev-parse', '--verify', `${artifact ?? version}^{commit}`).trim();
      return { release: { version, artifact: commit, build: commit } };
    } catch {
      return { cause: { kind: 'checkout-failed', detail: `There is no ${version}.` } };
    }
  }

  async apply(app: App, applyId: string, { fence }: Lease) {
    const env = app.state === 'running' ? await this.envOf(app) : undefined;
    const last = this.applied.get(app.id);
    if (last && (last.applyId === applyId || last.fence > fence)) return;
    this.applied.set(app.id, { applyId, fence });

    const changed = () => this.changes.emit(app.id);
    const earlier = this.instancesOf(app.id);
    earlier.at(-1)?.stop();
    if (env) this.instances.set(app.id, [...earlier, new MemoryInstance(applyId, env, changed)]);
    changed();
  }

  async rollout(app: App, applyId: string): Promise<Rollout> {
    if (app.state !== 'running') return { phase: 'ready', instances: '' };
    const instance = this.instancesOf(app.id).findLast((each) => each.applyId === applyId);
    if (!instance) return { phase: 'moving', progress: 0 };
    if (instance.ready) return { phase: 'ready', instances: String(instance.pid) };
    const cause = causeOf(instance);
    return cause?.kind === 'crash-loop'
      ? { phase: 'stuck', cause }
      : { phase: 'moving', progress: 1, cause };
  }

  async finish() {}

  async observe(app: App): Promise<Observed> {
    const instance = this.instancesOf(app.id).at(-1);
    if (!instance) return { health: 'down', domains: [], unmanaged: true };
    if (instance.ready) return { health: 'healthy', domains: [] };
    const cause = causeOf(instance);
    return { health: instance.alive && !cause ? 'unknown' : 'down', domains: [], cause };
  }

  onChange({ id }: App, wake: () => void) {
    this.changes.on(id, wake);
    return () => void this.changes.off(id, wake);
  }

  async logs(app: App, { applyId, previous, instance: name }: LogSource) {
    const instance = this.instancesOf(app.id)
      .filter((each) => !applyId || each.applyId === applyId)
      .filter((each) => !name || String(each.pid) === name)
      .at(previous ? -2 : -1);
    return { lines: instance?.lines ?? [], cutAtStart: false, instance: instance?.pid.toString() };
  }

  close() {
    for (const instances of this.instances.values()) instances.at(-1)?.stop();
  }

  private async envOf(app: App) {
    const build = app.release?.build;
    return {
      ...(await this.values.open(app, app.env.variables)),
      ...(build && JSON.parse(git(app, 'show', `${build}:version.json`))),
      PORT: String(configOf(app).port),
    };
  }
}

function causeOf({ exitCode, listening, ready }: MemoryInstance): RawCause | undefined {
  if (exitCode !== undefined) {
    return { kind: 'crash-loop', exitCode, detail: `It has exited with code ${exitCode}.` };
  }
  return listening && !ready ? { kind: 'health-check', detail: 'It answers 500.' } : undefined;
}
