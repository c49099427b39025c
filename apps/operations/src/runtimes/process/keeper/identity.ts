import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** A process id is reused in time. Together with the moment of birth, it names one process. */
export interface Identity {
  pid: number;
  born: string;
}

export interface LiveProcess extends Identity {
  parent: number;
  group: number;
}

export function identify(pid: number | undefined): Identity | undefined {
  if (pid === undefined) return undefined;
  const [found] = process.platform === 'linux' ? byProc([pid]) : byPs('-p', String(pid));
  return found && { pid, born: found.born };
}

export const isAlive = (who: Identity | undefined): who is Identity =>
  who !== undefined && identify(who.pid)?.born === who.born;

export function liveProcesses(): LiveProcess[] {
  if (process.platform !== 'linux') return byPs('-A');
  return byProc(readdirSync('/proc').map(Number).filter(Number.isInteger));
}

/**
 * A negative `pid` is a process group, and the signal 0 only asks.
 *
 * @returns false if it has gone already, or is another user's
 */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch (error) {
    // macOS also answers EPERM for a group that holds only zombies.
    if (['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}

/** Reads from `/proc`. Undefined if the process has gone, or may not be looked at. */
export function ifVisible<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM', 'ENAMETOOLONG'].includes(code)) return undefined;
    throw error;
  }
}

function byProc(pids: number[]): LiveProcess[] {
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  return pids.flatMap((pid) => {
    const stat = ifVisible(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
    if (stat === undefined) return [];
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [state, parent, group] = fields;
    const [threads, ticksSinceBoot] = [Number(fields[17]), fields[19]];
    // The state is the first thread's. The process holds its ports until the last one has ended.
    if (state === 'Z' && threads <= 1) return [];
    return { pid, born: `${boot}/${ticksSinceBoot}`, parent: Number(parent), group: Number(group) };
  });
}

function byPs(...selection: string[]): LiveProcess[] {
  const columns = ['pid', 'ppid', 'pgid', 'state', 'lstart'].flatMap((name) => ['-o', `${name}=`]);
  const env = { LC_ALL: 'C', TZ: 'UTC' };
  const { stdout } = spawnSync('/bin/ps', [...columns, ...selection], { env, encoding: 'utf8' });
  return stdout.split('\n').flatMap((line) => {
    const [pid, parent, group, state, ...started] = line.trim().split(/\s+/);
    if (state === undefined || state.startsWith('Z')) return [];
    const born = started.join(' ');
    return { pid: Number(pid), born, parent: Number(parent), group: Number(group) };
  });
}
