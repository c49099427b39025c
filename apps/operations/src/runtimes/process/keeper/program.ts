import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, closeSync, constants, openSync, readSync, statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import type { Readable } from 'node:stream';

/** Linux reads no more of a script's first line. */
const FIRST_LINE_BYTES = 256;
/** The exit code of `env` for a program that it does not find. */
const NOT_FOUND = 127;

export interface Invocation {
  command: string[];
  cwd: string;
  env: Record<string, string>;
}

export interface Started {
  child: ChildProcessByStdio<null, Readable, Readable>;
  pid: number;
}

/** In a process group of its own. If it cannot be started, the error says why in a sentence. */
export async function start(invocation: Invocation): Promise<Started> {
  const { command, cwd, env } = invocation;
  const [program = '', ...args] = command;
  try {
    const child = spawn(program, args, {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    if (child.pid === undefined) throw (await once(child, 'error'))[0];
    return { child, pid: child.pid };
  } catch (error) {
    throw new Error(whyNotStarted(invocation, error as NodeJS.ErrnoException), { cause: error });
  }
}

/** The system says ENOENT for a missing folder, program, interpreter and loader alike. */
function whyNotStarted(invocation: Invocation, { code, message }: NodeJS.ErrnoException): string {
  const { command, cwd } = invocation;
  const [program = ''] = command;
  if (kindOf(cwd) !== 'folder') return `The folder ${cwd} does not exist.`;
  const file = locate(program, invocation);
  if (file === undefined) {
    return `The program ${program} was not found${program.includes('/') ? '' : ' on the PATH'} (${code}).`;
  }
  if (kindOf(file) === 'folder') return `${program} is a folder, not a program.`;
  if (!isExecutable(file)) return `${program} is not executable: it needs chmod +x (${code}).`;

  const line = firstLine(file);
  const [interpreter] = interpreterWords(line);
  if (interpreter !== undefined && (code === 'ENOENT' || code === 'EACCES')) {
    return badInterpreter(program, line, interpreter, code === 'ENOENT' ? 'found' : 'executable');
  }
  return code === 'ENOENT'
    ? `${program} exists, but the loader that it needs does not. It may have been built for another system.`
    : message;
}

/** For a script that did start, and failed because of its first line. */
export function firstLineFault(
  invocation: Invocation,
  exitCode: number | null,
): string | undefined {
  const [program = ''] = invocation.command;
  const file = exitCode ? locate(program, invocation) : undefined;
  const line = file === undefined ? '' : firstLine(file);
  if (line.startsWith('\uFEFF#!')) {
    return `${program} begins with a byte-order mark, so its first line names no interpreter. Save it without one.`;
  }
  const [interpreter, ...args] = interpreterWords(line);
  if (interpreter === undefined) return undefined;
  const sought = basename(interpreter) === 'env' && args.find((word) => !/^-|=/.test(word));
  if (exitCode === NOT_FOUND && sought && locate(sought, invocation) === undefined) {
    return badInterpreter(program, line, sought, 'found');
  }
  return lineEndingFault(program, line);
}

function badInterpreter(program: string, line: string, name: string, wasNot: string): string {
  const shown = name.replaceAll('\r', String.raw`\r`);
  const fault = `The interpreter on the first line of ${program}, ${shown}, was not ${wasNot}.`;
  return [fault, lineEndingFault(program, line)].filter(Boolean).join(' ');
}

const lineEndingFault = (program: string, line: string): string | undefined =>
  line.endsWith('\r')
    ? `${program} has Windows line endings (CRLF). Save it with LF line endings.`
    : undefined;

/** As the system reads them: a carriage return is part of the last word. */
const interpreterWords = (line: string): string[] =>
  line.startsWith('#!') ? (line.slice(2).match(/[^ \t]+/g) ?? []) : [];

function locate(program: string, { cwd, env }: Invocation): string | undefined {
  const folders = program.includes('/') ? [''] : (env.PATH ?? '').split(delimiter);
  const found = folders.map((folder) => resolve(cwd, folder, program)).filter(kindOf);
  return found.find(isExecutable) ?? found[0];
}

function kindOf(path: string): 'folder' | 'file' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Empty if the file cannot be read: a program may be run without that right. */
function firstLine(path: string): string {
  const bytes = Buffer.alloc(FIRST_LINE_BYTES);
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return bytes.toString('utf8', 0, readSync(file, bytes)).split('\n', 1)[0] ?? '';
  } catch {
    return '';
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
