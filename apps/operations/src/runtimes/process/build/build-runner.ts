import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RawCause } from '../../runtime.js';
import { inherited } from '../inherited.js';
import type { AppFolder } from '../keeper/folder.js';
import { identify, signal } from '../keeper/identity.js';
import { LogWriter } from '../keeper/log-writer.js';
import { ProcessTree } from '../keeper/process-tree.js';
import { firstLineFault, start } from '../keeper/program.js';

const MAX_SECONDS = 3600;

export class StepFailed extends Error {
  constructor(override readonly cause: RawCause) {
    super(cause.detail);
  }
}

export interface Step {
  command: string[];
  cwd: string;
  env?: Record<string, string>;
  failsAs: 'checkout-failed' | 'build-failed';
}

/** Runs the commands of one job's build, each in a process group of its own, into the job's log. */
export class BuildRunner {
  private readonly log: LogWriter;

  constructor(
    private readonly folder: AppFolder,
    private readonly jobId: string,
    private readonly deadlineSeconds: number,
    private readonly stop: AbortSignal,
  ) {
    this.log = new LogWriter(join(folder.buildLogs, jobId));
  }

  say(text: string): void {
    this.log.say(this.jobId, text);
  }

  /** Output counts as progress. */
  async run({ command, cwd, env, failsAs: kind }: Step): Promise<void> {
    this.stop.throwIfAborted();
    const invocation = { command, cwd, env: { ...inherited(), ...env } };
    const { child, pid } = await start(invocation).catch(({ message }: Error) => {
      throw new StepFailed({ kind, detail: message });
    });
    const leader = identify(pid);
    if (leader) this.folder.noteBuild(leader);
    const watchdog = killWhenBelayEnds(pid);

    let overdue: string | undefined;
    const kill = (): void => {
      new ProcessTree(leader).signal('SIGKILL');
      signal(-pid, 'SIGKILL');
    };
    const killAfter = (seconds: number, what: string): NodeJS.Timeout =>
      setTimeout(() => {
        overdue = `It ${what} for ${seconds} seconds, and was stopped.`;
        kill();
      }, seconds * 1000);
    const silence = killAfter(this.deadlineSeconds, 'wrote nothing');
    const limit = killAfter(MAX_SECONDS, 'ran');
    this.stop.addEventListener('abort', kill);

    const streams = { out: child.stdout, err: child.stderr };
    const output = this.log.follow(this.jobId, streams, () => silence.refresh());
    const [exitCode, killedBy] = (await once(child, 'exit')) as [number | null, string | null];
    for (const timer of [silence, limit]) clearTimeout(timer);
    this.stop.removeEventListener('abort', kill);
    signal(-pid, 'SIGKILL');
    watchdog.kill('SIGKILL');
    // A daemon that has left the group may hold the pipes for ever.
    await Promise.race([output, sleep(1000)]);

    if (exitCode === 0) return;
    const killed = killedBy && `It was killed by ${killedBy}.`;
    const detail =
      overdue ?? killed ?? firstLineFault(invocation, exitCode) ?? 'Its output says why.';
    throw new StepFailed({ kind, exitCode: exitCode ?? undefined, detail });
  }

  close(): Promise<void> {
    return this.log.close();
  }
}

/**
 * Nobody would read the output of a build that outlived Belay, or end it. The kernel closes the
 * watchdog's input however Belay ends, also by `kill -9`.
 */
function killWhenBelayEnds(group: number): ChildProcess {
  const script = 'read -r _; kill -s KILL -- "-$1"';
  return spawn('/bin/sh', ['-c', script, 'belay-build-watchdog', String(group)], {
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', () => signal(-group, 'SIGKILL'));
}
