import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ServiceApp } from '#service';
import type { Database } from '#store';
import type { AdminTask } from '../../../apps/cli/src/admin/admin-tasks.js';
import type { Env } from '../child.js';
import { Harness, OWNER, type Sql } from '../harness.js';
import { freePort } from '../ports.js';
import * as built from './built.js';
import { Clock } from './clock.js';
import { MemoryApp } from './memory-app.js';
import { MemoryRuntime } from './memory-runtime.js';

const { Lifetime, createFirstOwner, listen, platformOf } = built.service;
const { Organizations, Users } = built.store;

/** The real services inside the test's process, on a database in memory and the in-memory runtime. */
export class InProcessBelay extends Harness {
  readonly clock = new Clock();
  log = '';
  private port!: number;
  private database!: Database;
  private gateway!: ServiceApp;
  private readonly runtime = new MemoryRuntime();
  private readonly lifetime = new Lifetime();

  async open(env: Env) {
    this.folder = mkdtempSync(join(tmpdir(), 'belay-test-'));
    this.port = await freePort();
    await this.configure(env);
    this.clock.install();
    await this.start();
    await this.furnish();
  }

  get urls() {
    return [`http://127.0.0.1:${this.port}`];
  }

  withDatabase<Result>(work: (sql: Sql) => Promise<Result>) {
    return work(async (text, values) => (await this.database.pool.query(text, values)).rows);
  }

  async addOrganization(email: string) {
    const { password } = OWNER;
    const organizations = new Organizations(this.database, new Users(this.database));
    await organizations.found('Other', email, await built.secrets.hashPassword(password));
    return Object.assign(await this.anonymous.signIn(email, password), { password });
  }

  /** As housekeeping does every ten minutes. */
  forgetOldChanges() {
    return new built.store.Changes(this.database).forgetOld();
  }

  /** Makes every check of a member that is due, as two replicas would, and leaves none to the gateway's loop. */
  async checkMembers() {
    const checks = this.gateway.get(built.checks.MemberChecks);
    await checks.onModuleDestroy();
    const replica = async () => {
      while (await checks.checkNext());
    };
    await Promise.all([replica(), replica()]);
  }

  /** As `belay up` does for `belay admin`. */
  admin(task: AdminTask) {
    return built.admin.executeAdminTask(this.database, task);
  }

  stop() {
    return this.lifetime.close();
  }

  async close() {
    await this.stop();
    this.runtime.close();
    this.clock.uninstall();
    await this.mailbox.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  protected sampleApp(name: string, port: number) {
    return new MemoryApp(name, port, this.runtime);
  }

  private async start() {
    const { lifetime, runtime } = this;
    const { randomToken } = built.secrets;
    const settings = new built.settings.Settings(
      built.settings.parseEnvironment(this.env),
    ).withDefaults({
      BELAY_PORT: this.port,
      BELAY_ENCRYPTION_KEY: randomToken(),
      BELAY_INTEGRATIONS_KEY: randomToken(),
      BELAY_SERVICE_TOKEN: randomToken(),
      BELAY_OPERATIONS_ADDRESS: [{ host: '127.0.0.1', port: 0 }],
    });
    const log = built.telemetry.Log.to({ write: (line) => void (this.log += line) }, 'info');
    const database = (this.database = lifetime.own(await openTemplate()));

    const platform = await platformOf('belay', { settings, log, database }, lifetime);
    const { gateway, operations } = await built.up.startServices(platform, lifetime, {
      runtimes: { process: runtime },
    });
    this.gateway = gateway;
    runtime.values = operations.get(built.env.EnvValues);
    await listen(gateway, 'gateway', settings);
    await createFirstOwner(gateway.get(Organizations), settings);
  }
}

async function openTemplate() {
  const { databaseOver, START_PARAMETERS } = await built.store.embeddedDatabase();
  const loadDataDir = new Blob([readFileSync(`${process.env.TEST_TEMPLATE}.tar`)]);
  return databaseOver(
    await built.pglite.PGlite.create({ loadDataDir, startParams: START_PARAMETERS }),
  );
}
