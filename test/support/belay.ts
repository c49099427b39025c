import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AppFolder } from '../../apps/operations/src/runtimes/process/keeper/folder.js';
import { isAlive, signal } from '../../apps/operations/src/runtimes/process/keeper/identity.js';
import { Agent } from './agent.js';
import { type Child, type Env, runBelay, startBelayProcess } from './child.js';
import { consent } from './consent.js';
import type { Json } from './json.js';
import { Mailbox } from './mailbox.js';
import { Person } from './person.js';
import { freePort } from './ports.js';
import { SampleApp } from './sample-app.js';
import { makeShape, type Replica, type Shape, type ShapeOptions } from './shapes.js';
import { eventually } from './wait.js';

export const OWNER = { email: 'owner@example.com', password: 'correct horse battery' };

/** For tests that are not about budgets. The change limit stays as it is. */
export const NO_BUDGETS = {
  callsPerMinute: 1e6,
  readsPerMinute: 1e6,
  readBurst: 1e6,
  writesPerMinute: 1e6,
  writeBurst: 1e6,
};

export const pairs = (variables: Record<string, string>) =>
  Object.entries(variables).map(([name, value]) => ({ name, value }));

/** One Belay for all the tests of a file, in whichever shape is being tested. */
export function useBelay(env: Env | (() => Env) = {}) {
  const belay = new Belay();
  beforeAll(() => belay.open(typeof env === 'function' ? env() : env), 180_000);
  afterAll(() => belay.close());
  return belay;
}

/** Real Belay processes with a mail server, a signed-in owner, and the environment shop/production. */
export class Belay {
  folder!: string;
  shape!: Shape;
  mailbox!: Mailbox;
  env!: Env;
  owner!: Person;
  project: Json;
  environment: Json;
  readonly processes: (Replica & { child: Child; metricsPort: number })[] = [];
  readonly anonymous = new Person(() => this.nextUrl());
  private turn = 0;
  private named = 0;

  async open(env: Env, shape?: ShapeOptions) {
    await this.prepare(env, shape);
    await this.start();
    await this.furnish();
  }

  /** Makes all that it needs, and starts none of its services. */
  async prepare(env: Env, shape?: ShapeOptions) {
    this.folder = mkdtempSync(join(tmpdir(), 'belay-test-'));
    this.shape = await makeShape(this.folder, shape);
    this.mailbox = new Mailbox(await freePort());
    await this.mailbox.start();
    this.env = {
      ...this.shape.env,
      BELAY_DATA_DIR: this.folder,
      BELAY_PUBLIC_URL: this.url,
      BELAY_OWNER_EMAIL: OWNER.email,
      BELAY_OWNER_PASSWORD: OWNER.password,
      SMTP_URL: `smtp://127.0.0.1:${this.mailbox.port}`,
      ...env,
    };
  }

  async furnish() {
    await this.signIn();
    this.project = await this.owner.post('/projects', { name: 'shop' });
    this.environment = await this.addEnvironment('production');
  }

  async signIn() {
    this.owner = await eventually(() => this.anonymous.signIn(OWNER.email, OWNER.password));
  }

  /** The first gateway's, which is also the public one. */
  get url() {
    return this.urls[0]!;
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

  nextUrl() {
    return this.urls[this.turn++ % this.urls.length]!;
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
  async withDatabase<Result>(work: (sql: Shape['sql']) => Promise<Result>) {
    await this.stop('SIGTERM', 'up');
    return work((text, values) => this.shape.sql(text, values)).finally(() => this.start());
  }

  cli(args: string[], env: Env = {}) {
    return runBelay(args, { ...this.env, BELAY_URL: this.url, ...env });
  }

  addEnvironment(name: string, options = {}) {
    return this.owner.post(`/projects/${this.project.id}/environments`, { name, ...options });
  }

  /** Resolves when its first deploy has ended, well or not. */
  async addApp({
    name = `web-${++this.named}`,
    env = {},
    runtime = {},
    deploy = true,
    environmentId = this.environment.id,
  } = {}) {
    const port = await freePort();
    const app = new SampleApp(name, port, join(this.folder, `starts-${port}`));
    app.id = (
      await this.owner.post('/apps', {
        environmentId,
        name,
        runtime: { ...app.runtime, ...runtime },
      })
    ).id;
    if (pairs(env).length > 0) await this.owner.patch(`/apps/${app.id}/env`, { set: pairs(env) });
    if (deploy) await this.act(app, 'deploy');
    return app;
  }

  /** As the owner. Resolves to the job when it has ended. */
  async act({ id }: { id: string }, action: string, options = {}) {
    return this.owner.ended(await this.owner.post(`/apps/${id}/actions`, { action, ...options }));
  }

  /** By default a maintainer of the whole project. */
  async connect(options: object = {}, maker = this.owner) {
    const { id, key } = await maker.post('/connections', {
      agent: 'Claude Code',
      name: `laptop-${++this.named}`,
      role: 'maintainer',
      grant: { projects: [this.project.id] },
      limits: NO_BUDGETS,
      ...options,
    });
    return new Agent(() => this.nextUrl(), id, key);
  }

  /** The owner answers an OAuth client: by default with a reader of the whole project. */
  consent(authorizationUrl: URL | string, choice: object = {}) {
    const connection = {
      agent: 'Editor',
      name: `oauth-${++this.named}`,
      grant: { projects: [this.project.id] },
      ...choice,
    };
    return consent(() => this.nextUrl(), this.owner, authorizationUrl, connection);
  }

  /** Signed in, by way of an invitation. */
  async addMember(role: string, email = `${role}-${++this.named}@example.com`) {
    const { link } = await this.owner.post('/invitations', { email, role });
    const { password } = OWNER;
    const { user } = await this.anonymous.post('/invitations/accept', {
      token: link.split('#')[1],
      password,
    });
    return Object.assign(await this.anonymous.signIn(email, password), {
      id: user.id as string,
      email,
    });
  }

  /** The owner of a second organization. */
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

  async startReplica(replica: Replica) {
    const { service, port, env } = replica;
    const args = service === 'up' ? ['up'] : ['serve', service];
    const earlier = this.processes.find((each) => each.port === port);
    const metricsPort = earlier?.metricsPort ?? (await freePort());
    const ports = { BELAY_PORT: String(port), BELAY_METRICS_PORT: String(metricsPort) };
    const child = startBelayProcess(args, { ...env, ...this.env, ...ports });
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
