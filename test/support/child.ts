import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { eventually } from './wait.js';

export const BELAY = resolve('dist/apps/cli/src/main.js');

export type Env = Record<string, string | undefined>;

/** A process that a test started, and all that it has written. */
export class Child {
  output = '';
  stdout = '';
  readonly process: ChildProcess;
  readonly exited: Promise<number | null>;

  constructor(command: string[], env: Env, cwd?: string) {
    const [program, ...args] = command;
    this.process = spawn(program!, args, { cwd, env: { PATH: process.env.PATH, ...env } });
    this.process.stdout!.setEncoding('utf8').on('data', (text) => {
      this.output += text;
      this.stdout += text;
    });
    this.process.stderr!.setEncoding('utf8').on('data', (text) => (this.output += text));
    this.exited = once(this.process, 'close').then(([code]) => code);
  }

  get running() {
    return this.process.exitCode === null && this.process.signalCode === null;
  }

  /** Throws, with all that it wrote, if it ends without having written this. */
  async says(pattern: RegExp, seconds?: number) {
    const check = () => {
      if (!pattern.test(this.output)) throw new Error(`No ${pattern} in: ${this.output}`);
    };
    await eventually(() => this.running && check(), seconds);
    check();
  }

  end(signal: NodeJS.Signals = 'SIGTERM') {
    this.process.kill(signal);
    return this.exited;
  }
}

export const startBelayProcess = (args: string[], env: Env, program = BELAY) =>
  new Child([process.execPath, program, ...args], env);

export async function runBelay(args: string[], env: Env, program = BELAY) {
  const child = startBelayProcess(args, env, program);
  return { code: await child.exited, output: child.output, stdout: child.stdout };
}
