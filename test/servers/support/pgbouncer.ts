import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { machine, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Child } from '../../support/child.js';
import { freePort } from '../../support/ports.js';

const unpacked = (...names: string[]) =>
  dirname(execFileSync('test/support/debian-programs.sh', names, { encoding: 'utf8' }));

/** Debian's, unless `TEST_PGBOUNCER` names another. */
const PROGRAM = process.env.TEST_PGBOUNCER ?? join(unpacked('pgbouncer'), 'sbin/pgbouncer');
const LD_LIBRARY_PATH = [
  unpacked('libcares2', 'libc-ares2'),
  unpacked('libevent-2.1-7t64', 'libevent-2.1-7'),
]
  .map((usr) => join(usr, `lib/${machine()}-linux-gnu`))
  .join(':');

/** From 1.21 it can keep prepared statements in transaction mode. */
export const TRACKS_STATEMENTS =
  Number(
    /^PgBouncer 1\.(\d+)/.exec(
      execFileSync(PROGRAM, ['--version'], { env: { LD_LIBRARY_PATH }, encoding: 'utf8' }),
    )![1],
  ) >= 21;

/** In front of that PostgreSQL, with default settings but for those given. */
export async function startPgBouncer(serverPort: number, settings: Record<string, unknown>) {
  const folder = mkdtempSync(join(tmpdir(), 'belay-pgbouncer-'));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const all = {
    listen_addr: '127.0.0.1',
    listen_port: port,
    unix_socket_dir: '',
    auth_type: 'any',
    // It refuses to run as root.
    ...(process.getuid?.() === 0 && { user: 'nobody' }),
    ...settings,
  };
  const lines = [
    '[databases]',
    `* = host=127.0.0.1 port=${serverPort} user=belay`,
    '[pgbouncer]',
    ...Object.entries(all).map((setting) => setting.join(' = ')),
  ];
  writeFileSync(join(folder, 'ini'), lines.join('\n'));
  const child = new Child([PROGRAM, join(folder, 'ini')], { LD_LIBRARY_PATH });
  await child.says(/process up/);
  return {
    /** The same URL, by way of the pooler. */
    in: (url: string) => Object.assign(new URL(url), { port }).href,
    close: async () => {
      await child.end('SIGKILL');
      rmSync(folder, { recursive: true });
    },
  };
}
