import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AppFolder } from '../../apps/operations/src/runtimes/process/keeper/folder.js';
import { isAlive, signal } from '../../apps/operations/src/runtimes/process/keeper/identity.js';
import { type Child, type Env, startBelayProcess } from './child.js';
import { Harness, type Sql, useHarness } from './harness.js';
import { freePort } from './ports.js';
import { SampleApp } from './sample-app.js';
import { makeShape, type Replica, type Shape, type ShapeOptions } from './shapes.js';

export { NO_BUDGETS, OWNER, pairs } from './harness.js';

/** One Belay for all the tests of a file, in whichever shape is being tested. */
export const useBelay = (env?: Env | (() => Env)) => useHarness(new Belay(), env);

/** Belay as real processes, which run real apps. */
export class Belay extends Harness {
  shape!: Shape;
  readonly processes: (Replica & { child: Child; metricsPort: number })[] = [];

  async open(env: Env, shape?: ShapeOptions) {
    await this.prepare(env, shape);
    await this.start();
    await this.furnish();
  }

  /** Makes all that it needs, and starts none of its services. */
  async prepare(env: Env, shape?: ShapeOptions) {
    this.folder = mkdtempSync(join(tmpdir(), 'belay-test-'));
    this.shape = await makeShape(this.folder, shape);
    await this.configure({ ...this.shape.env, ...env });
  }

  get urls() {
    const gateways = this.shape.replicas.filter(({ service }) =>
      ['up', 'gateway'].includes(service),
    );
    return gateways.map(({ port }) => `http://127.0.0.1:${port}`);
  }

  get log() {
    return this.processes.map(({ child }) => child.output).join('\n');
  }

  /** Starts every replica that is not running, and waits until all are ready. */
  async start() {
    const running = this.running().map(({ port }) => port);
    const missing = this.shape.replicas.filter(({ port }) => !running.includes(port));
    await Promise.all(missing.map((replica) => this.startReplica(replica)));
  }

  /** In the embedded shape, the one process stands for every service. */
  running(service?: Replica['service']) {
    return this.processes.filter(
      (each) => each.child.running && (!service || [service, 'up'].includes(each.service)),
    );
  }

  stop(how: NodeJS.Signals = 'SIGTERM', service?: Replica['service']) {
    return Promise.all(this.running(service).map(({ child }) => child.end(how)));
  }

  /** For work on the database, which in the embedded shape only one process can open. */
  async withDatabase<Result>(work: (sql: Sql) => Promise<Result>) {
    await this.stop('SIGTERM', 'up');
    return work((text, values) => this.shape.sql(text, values)).finally(() => this.start());
  }

  async addOrganization(email: string) {
    const { stdout } = await this.withDatabase(() =>
      this.cli(['admin', 'create-org', '--name', 'Other', '--owner', email]),
    );
    const password = /Password: +(\S+)/.exec(stdout)?.[1] ?? '';
    return Object.assign(await this.anonymous.signIn(email, password), { password });
  }

  async close() {
    await this.stop('SIGKILL');
    endApps(this.folder);
    await this.mailbox.stop();
    await this.shape.close();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  protected sampleApp(name: string, port: number) {
    return new SampleApp(name, port, join(this.folder, `starts-${port}`));
  }

  async startReplica(replica: Replica) {
    const { service, port, env } = replica;
    const args = service === 'up' ? ['up'] : ['serve', service];
    const earlier = this.processes.find((each) => each.port === port);
    const metricsPort = earlier?.metricsPort ?? (await freePort());
    const ports = { BELAY_PORT: String(port), BELAY_METRICS_PORT: String(metricsPort) };
    const child = startBelayProcess(args, { ...env, ...this.env, ...ports }, this.program);
    this.processes.push({ ...replica, child, metricsPort });
    await child.says(/Belay is running|"msg":"Ready"/, 150);
  }
}

/** Apps outlive a Belay that is killed. These are the ones that this data folder's Belay started. */
export function endApps(dataDir: string) {
  const apps = join(dataDir, 'apps');
  for (const id of existsSync(apps) ? readdirSync(apps) : []) {
    const folder = AppFolder.of(dataDir, id);
    const keeper = folder.liveKeeper();
    if (keeper) signal(keeper.pid, 'SIGKILL');
    const app = folder.status()?.app;
    if (isAlive(app)) signal(-app.pid, 'SIGKILL');
  }
}
