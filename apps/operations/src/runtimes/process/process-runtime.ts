import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import getPort from 'get-port';
import { type ProcessRuntime as ProcessConfig, Refusal, type Release } from '#contracts';
import type { App } from '#domain';
import type { RawLog } from '#secrets';
import { Settings } from '#settings';
import { type Lease, Organizations, Previews, ProcessTargets } from '#store';
import type { Instance } from '../inspector.js';
import {
  type Built,
  PermanentError,
  type Observed,
  type InstanceLog,
  type LogSource,
  type PreviewPlace,
  type Rollout,
  type Runtime,
} from '../runtime.js';
import { Builder } from './build/builder.js';
import { FolderWatch } from './folder-watch.js';
import { causeOf, judgeHealth, judgeRollout, nextJudgementIn } from './health.js';
import { instancesOf } from './instances.js';
import { AppFolder } from './keeper/folder.js';
import { type LogFiles, readLogs } from './log-reader.js';
import { ProcessInspector } from './process-inspector.js';

const TURNED_OFF = 'The process runtime is off: BELAY_PROCESS_RUNTIME=true turns it on.';

/** A job records a target; the supervisor, perhaps on another replica, starts and stops for it. */
@Injectable()
export class ProcessRuntime implements Runtime {
  readonly inspector = new ProcessInspector({
    observe: (app) => this.observe(app),
    instances: (app) => this.instances(app),
  });
  private readonly folders = new FolderWatch();

  constructor(
    private readonly settings: Settings,
    private readonly targets: ProcessTargets,
    private readonly organizations: Organizations,
    private readonly previews: Previews,
    private readonly builder: Builder,
  ) {}

  async admit(organizationId: string): Promise<Refusal | undefined> {
    if (!this.settings.env.BELAY_PROCESS_RUNTIME)
      return new Refusal('runtime-unavailable', TURNED_OFF);
    if ((await this.organizations.get(organizationId)).isFirst) return undefined;
    const why =
      "The process runtime runs commands on Belay's host, so only the first organization has it.";
    return new Refusal('runtime-unavailable', why);
  }

  async placePreview(parent: App): Promise<PreviewPlace> {
    const config = configOf(parent);
    if (config.port === undefined) return { runtime: config, address: null };
    const port = await getPort({ exclude: await this.previews.portsInUse() });
    const { hostname } = new URL(this.settings.publicUrl);
    return { runtime: { ...config, port }, address: `http://${hostname}:${port}` };
  }

  async build(app: App, release: Release, lease: Lease, stop: AbortSignal): Promise<Built> {
    if (!this.settings.env.BELAY_PROCESS_RUNTIME) {
      return { cause: { kind: 'runtime-error', detail: TURNED_OFF } };
    }
    const place = { config: configOf(app), folder: this.folderOf(app) };
    return this.builder.build({ app, ...place, release, lease, stop });
  }

  async apply(app: App, applyId: string, lease: Lease): Promise<void> {
    const { id: appId, organizationId } = app;
    const { variables } = app.env;
    const config = configOf(app);
    const running = app.state === 'running';
    const build = config.repository && app.release?.build;
    if (running && config.repository && !build) {
      throw new PermanentError('The app has been given a repository: deploy a version of that.');
    }
    const target = { organizationId, appId, revision: applyId, running, config, build, variables };
    await this.targets.put(target, lease);
  }

  async rollout(app: App, applyId: string): Promise<Rollout> {
    if (!this.settings.env.BELAY_PROCESS_RUNTIME) {
      return { phase: 'stuck', cause: { kind: 'runtime-error', detail: TURNED_OFF } };
    }
    const folder = this.folderOf(app);
    if (app.state === 'running') return judgeRollout(folder.liveStatus(), applyId);
    const stopped = folder.status()?.revision === applyId;
    return stopped ? { phase: 'ready', instances: '' } : { phase: 'moving', progress: 0 };
  }

  async finish(app: App): Promise<void> {
    if (app.state !== 'deleting') return;
    await this.targets.remove(app.id);
    await this.folderOf(app).remove();
  }

  async observe(app: App): Promise<Observed> {
    const [folder, config, now] = [this.folderOf(app), configOf(app), Date.now()];
    const status = folder.liveStatus();
    const health = judgeHealth(status, { running: app.state === 'running', config }, now);
    return {
      health,
      domains: [],
      cause: status && health === 'down' ? causeOf(status) : undefined,
      unmanaged: !this.settings.env.BELAY_PROCESS_RUNTIME || !(status ?? folder.status()),
      recheckMs: status && nextJudgementIn(status, config, now),
    };
  }

  /** A keeper that is killed writes nothing, but the supervisor then puts another in its place. */
  onChange(app: App, wake: () => void): () => void {
    if (!this.settings.env.BELAY_PROCESS_RUNTIME) return () => undefined;
    return this.folders.follow(this.folderOf(app), wake);
  }

  async logs(app: App, source: LogSource, lines: number): Promise<InstanceLog | Refusal> {
    if (source.container !== undefined) {
      return new Refusal('invalid-arguments', 'container: this app is a process, and has none.');
    }
    // Asked first: an instance that is known to have crashed has written all that it will.
    const failing = await this.failingInstance(app);
    const files = await readLogs(this.folderOf(app).path, lines);
    const { logs, partial } = files;
    const instance = source.instance ?? pick(files, source, failing);
    const log = instance === undefined ? undefined : logs.get(instance);
    if (partial && (!log || (failing && !logs.has(failing)))) {
      return { lines: [], cutAtStart: true, partial };
    }
    if (source.instance !== undefined && !log) {
      return new Refusal(
        'invalid-arguments',
        `instance: the latest are ${[...logs.keys()].slice(-5).join(', ') || 'none'}.`,
      );
    }
    // A log that starts in the middle of a line must say so, and can have nothing before it.
    if (log?.cutAtStart) return { ...log, instance, partial };
    const built = await this.buildLog(app, source);
    const all = [built, log].flatMap((part) => part?.lines ?? []);
    return { lines: all, cutAtStart: built?.cutAtStart ?? false, instance };
  }

  private async instances(app: App): Promise<Instance[]> {
    const folder = this.folderOf(app);
    const { logs } = await readLogs(folder.path, 0);
    return instancesOf(folder.liveStatus(), [...logs.keys()], app.release?.version);
  }

  private async buildLog(app: App, { applyId }: LogSource): Promise<RawLog | undefined> {
    if (applyId === undefined) return undefined;
    return (await readLogs(join(this.folderOf(app).buildLogs, applyId))).logs.get(applyId);
  }

  /** A run that has just been restarted has not logged its failure yet, so this is the run that crashed last. */
  private async failingInstance(app: App): Promise<string | undefined> {
    const { health } = await this.observe(app);
    const { crashes = 0, lastCrash } = this.folderOf(app).liveStatus() ?? {};
    return crashes > 0 && health === 'down' ? lastCrash?.instance : undefined;
  }

  private folderOf({ id }: App): AppFolder {
    return AppFolder.of(this.settings.env.BELAY_DATA_DIR, id);
  }
}

function pick(
  { logs, abandoned }: LogFiles,
  { applyId, previous }: LogSource,
  failing: string | undefined,
): string | undefined {
  const candidates = [...logs.keys()].filter((each) => !applyId || each.startsWith(`${applyId}.`));
  // An abandoned retry may not have got as far as the fault: the crash before it has.
  if (previous) return candidates.slice(0, -1).findLast((each) => !abandoned.has(each));
  return candidates.find((each) => each === failing) ?? candidates.at(-1);
}

function configOf({ id, runtime }: App): ProcessConfig {
  if (runtime.kind !== 'process') throw new Error(`${id} is not a process`);
  return runtime;
}
