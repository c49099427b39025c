import { execFile } from 'node:child_process';
import {
  appendFileSync,
  chownSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './ports.js';

/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

/** A PostgreSQL of one's own, with its default settings but for room for more connections. Needs its programs on the `PATH`. */
export class PostgresServer {
  private constructor(
    private readonly folder: string,
    readonly port: number,
  ) {}

  static create() {
    return this.madeBy('initdb', '--auth=trust', '--username=belay', '--encoding=UTF8');
  }

  private static async madeBy(program: string, ...args: string[]) {
    const folder = mkdtempSync(join(tmpdir(), 'belay-postgres-'));
    if (NOBODY) chownSync(folder, NOBODY.uid, NOBODY.gid);
    const server = new PostgresServer(folder, await freePort());
    await server.run(program, '--pgdata=data', '--no-sync', ...args);
    await server.start();
    return server;
  }

  /** A server that streams from this one. */
  standby() {
    const options = ['--write-recovery-conf', '--checkpoint=fast'];
    return PostgresServer.madeBy('pg_basebackup', `--dbname=${this.url}`, ...options);
  }

  /** Starts this server, which has been stopped, as a standby of that one. */
  follow({ url }: PostgresServer) {
    appendFileSync(join(this.folder, 'data/postgresql.auto.conf'), `primary_conninfo = '${url}'\n`);
    writeFileSync(join(this.folder, 'data/standby.signal'), '');
    return this.start();
  }

  promote() {
    return this.run('pg_ctl', 'promote');
  }

  get url() {
    return `postgres://belay@127.0.0.1:${this.port}/postgres`;
  }

  /** The server's process, and all that it has started. */
  get pids() {
    const pid = parseInt(readFileSync(join(this.folder, 'data/postmaster.pid'), 'utf8'));
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8');
    return [pid, ...(children.match(/\d+/g) ?? []).map(Number)];
  }

  start() {
    const options = `-h 127.0.0.1 -p ${this.port} -k "" -c max_connections=200`;
    return this.run('pg_ctl', 'start', '--log=log', `--options=${options}`);
  }

  /** `immediate` is a crash: the next start has to recover from the log. */
  stop(mode: 'fast' | 'immediate') {
    return this.run('pg_ctl', 'stop', `--mode=${mode}`);
  }

  async close() {
    await this.stop('immediate').finally(() => rmSync(this.folder, { recursive: true }));
  }

  private async run(program: string, ...args: string[]) {
    const env = { PATH: process.env.PATH, PGDATA: join(this.folder, 'data') };
    await promisify(execFile)(program, args, { cwd: this.folder, env, ...NOBODY });
  }
}
