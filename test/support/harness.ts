import { Agent } from './agent.js';
import { BELAY, type Env, runBelay } from './child.js';
import { consent } from './consent.js';
import type { Json } from './json.js';
import { Mailbox } from './mailbox.js';
import { Person } from './person.js';
import { freePort } from './ports.js';
import type { SampleApp } from './sample-app.js';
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

export type Sql = (text: string, values?: unknown[]) => Promise<Json[]>;

/** Opens it before the tests of a file, and closes it after them. */
export function useHarness<Kind extends Harness>(belay: Kind, env: Env | (() => Env) = {}) {
  beforeAll(() => belay.open(typeof env === 'function' ? env() : env), 180_000);
  afterAll(() => belay.close());
  return belay;
}

/**
 * A Belay as its users reach it, with a mail server, a signed-in owner, and the environment
 * shop/production. `Belay` runs it as real processes, and `InProcessBelay` inside jest's own.
 */
export abstract class Harness {
  folder!: string;
  mailbox!: Mailbox;
  env!: Env;
  /** The `belay` command's file. An upgrade test starts with that of an earlier release. */
  program = BELAY;
  owner!: Person;
  project: Json;
  environment: Json;
  readonly anonymous = new Person(() => this.nextUrl());
  private turn = 0;
  private named = 0;

  /** One for each replica of the gateway. */
  abstract get urls(): string[];

  /** All that it has logged. */
  abstract readonly log: string;

  abstract open(env: Env): Promise<void>;
  abstract withDatabase<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
  /** Resolves to the signed-in owner of a second organization. */
  abstract addOrganization(email: string): Promise<Person & { password: string }>;
  /** Shuts it down in good order. */
  abstract stop(): Promise<unknown>;
  abstract close(): Promise<void>;

  protected abstract sampleApp(name: string, port: number): SampleApp;

  /** Starts the mail server, and puts the settings together. */
  protected async configure(env: Env) {
    this.mailbox = new Mailbox(await freePort());
    await this.mailbox.start();
    this.env = {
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

  nextUrl() {
    return this.urls[this.turn++ % this.urls.length]!;
  }

  cli(args: string[], env: Env = {}) {
    return runBelay(args, { ...this.env, BELAY_URL: this.url, ...env }, this.program);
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
    const app = this.sampleApp(name, await freePort());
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
}
