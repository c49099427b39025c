import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Belay, NO_BUDGETS } from '../support/belay.js';
import { Child, type Env } from '../support/child.js';
import { freePort } from '../support/ports.js';
import { PostgresServer } from '../support/postgres.js';
import { times } from '../support/wait.js';
import { callAs, callTo, type Revision, type ToolUse } from './calls.js';
import type { Figure } from './figures.js';
import { CONNECTIONS } from './measure.js';

const AS_IN_THE_IMAGE = /NODE_OPTIONS=(\S+)/.exec(readFileSync('docker/Dockerfile', 'utf8'))![1]!;

export interface Options {
  rounds: number;
  seconds: number;
  soakSeconds: number;
  idleSeconds: number;
  apps: number;
  workloads: number;
  perNamespace?: number;
  /** A folder for the services' CPU profiles. */
  profile?: string;
}

export type Row = (rig: Rig) => Promise<Figure[]>;

/** Whatever one row of the benchmark has started. */
export class Rig {
  private readonly closers: (() => Promise<unknown>)[] = [];
  private readonly databases = new Map<Belay, PostgresServer>();

  constructor(readonly options: Options) {}

  /** One replica of each service, on a PostgreSQL and a Redis of its own. */
  async services(env: Env = {}) {
    const postgres = await PostgresServer.create();
    this.atEnd(() => postgres.close());
    const belay = this.belay();
    const NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? AS_IN_THE_IMAGE} ${this.profiling}`;
    await belay.open({ NODE_OPTIONS, ...env }, { server: postgres.url, replicas: 1 });
    this.databases.set(belay, postgres);
    return belay;
  }

  /** The ids of its services and of its PostgreSQL's processes, which come and go. */
  processesOf(belay: Belay) {
    const services = belay.running().map(({ child }) => child.process.pid!);
    return () => [...services, ...this.databases.get(belay)!.pids];
  }

  /** `belay up`, on a database of its own making. */
  async embedded(env: Env = {}) {
    const belay = this.belay();
    await belay.open({ NODE_OPTIONS: this.profiling, ...env }, { server: null, migrated: false });
    return belay;
  }

  belay() {
    const belay = new Belay();
    this.atEnd(() => belay.close());
    // A profile is written only at a clean exit.
    if (this.profiling) this.atEnd(() => belay.stop());
    return belay;
  }

  private get profiling() {
    const { profile } = this.options;
    return profile ? `--cpu-prof --cpu-prof-dir=${resolve(profile)}` : '';
  }

  async echo() {
    const port = await freePort();
    await this.start([process.execPath, 'test/bench/echo.mjs'], { PORT: String(port) }).says(
      /listening/,
    );
    return (revision?: Revision) =>
      callTo(`http://127.0.0.1:${port}`, {
        name: 'echo',
        args: { text: 'hello' },
        expected: /"text":"hello"/,
        revision,
      });
  }

  start(command: string[], env: Env) {
    const child = new Child(command, env);
    this.atEnd(() => child.end('SIGKILL'));
    return child;
  }

  atEnd(close: () => Promise<unknown>) {
    this.closers.unshift(close);
  }

  async close() {
    for (const close of this.closers.splice(0)) await close().catch(console.error);
  }
}

/** Its budgets and its change limit are counted like any other's, and are too high to be reached. */
export const connectUnlimited = (belay: Belay) =>
  belay.connect({ limits: { ...NO_BUDGETS, changesPerHour: 1e6 } });

/** The same call from as many agents as there are connections, each with its own key and budgets. */
export const fromMany = (belay: Belay, use: ToolUse) =>
  times(CONNECTIONS, async () => callAs(await connectUnlimited(belay), belay, use));

/** A running app whose jobs are over quickly. */
export const addQuickApp = (belay: Belay) =>
  belay.addApp({ env: { TOKEN: 'the first value' }, runtime: { settleSeconds: 0 } });

/** In MB, resident. */
export async function memoryOf({ metricsPort }: { metricsPort: number }) {
  const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  return Number(/^process_resident_memory_bytes\S* (\d+)/m.exec(metrics)![1]) / 1e6;
}
