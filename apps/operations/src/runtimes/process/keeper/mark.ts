// A daemon leaves its parent and its process group, and some, like nginx and Redis, also overwrite
// their environment. But all inherit their resource limits. Linux has not enforced the one on file
// locks since version 2.4, so it can hold a number that says which app a process comes from.
// A cgroup would say the same, but needs rights that Belay does not have in a container.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { ifVisible } from './identity.js';

/** Far above what a person would set, and within 31 bits. */
export const markFor = (folder: string): number =>
  2 ** 30 + (createHash('sha256').update(folder).digest().readUInt32BE() >>> 2);

/** Bash and BusyBox call the limit `-x`, and dash `-w`. macOS has none, and runs the command unmarked. */
const SET_LIMIT = 'ulimit -S -x "$0" || ulimit -S -w "$0"; exec "$@"';

/** The program and the arguments that run a command with a mark. */
export const withMark = (mark: number, command: string[]): [string, string[]] => [
  '/bin/sh',
  ['-c', SET_LIMIT, String(mark), ...command],
];

export function hasMark(pid: number, mark: number): boolean {
  const limits = ifVisible(() => readFileSync(`/proc/${pid}/limits`, 'utf8'));
  return /^Max file locks +(\d+)/m.exec(limits ?? '')?.[1] === String(mark);
}
