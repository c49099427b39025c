import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { GitLogin } from '../../../deploys/git-credentials.js';
import { inherited } from '../inherited.js';
import type { BuildRunner } from './build-runner.js';

/** Git reads the credentials from the environment, so that they appear in no command line and no file. */
const HELPER = String.raw`!f() { printf 'username=%s\npassword=%s\n' "$BELAY_USERNAME" "$BELAY_PASSWORD"; }; f`;
/** Room for the name of every file in a large repository. */
const MAX_ANSWER_BYTES = 256 * 1024 * 1024;

export interface Source {
  repository: string;
  login?: GitLogin;
}

/** Runs git for one app's repository, with its credentials. */
export class Git {
  constructor(
    private readonly runner: BuildRunner,
    private readonly source: Source,
  ) {}

  /** As a step of the build, whose log gets the output. */
  run(cwd: string, ...args: string[]): Promise<void> {
    const { repository, login } = this.source;
    // Only this helper, so that no other stores them; and only for this host, whatever it redirects to.
    const settings = login
      ? ['credential.helper=', `credential.${new URL(repository).origin}.helper=${HELPER}`]
      : [];
    // The submodule of a remote repository must not name a folder of Belay's host.
    const isLocal = /^(\/|file:)/.test(repository);
    return this.runner.run({
      command: ['git', ...settings.flatMap((setting) => ['-c', setting]), ...args],
      cwd,
      env: {
        GIT_TERMINAL_PROMPT: '0',
        GIT_ALLOW_PROTOCOL: `${isLocal ? 'file:' : ''}git:http:https:ssh`,
        ...(login && { BELAY_USERNAME: login.username, BELAY_PASSWORD: login.password }),
      },
      failsAs: 'checkout-failed',
    });
  }

  /** For a question about a clone. Git answers "no" by its exit code. */
  ask(cwd: string, ...args: string[]): Promise<string | undefined> {
    const options = { cwd, env: inherited(), maxBuffer: MAX_ANSWER_BYTES };
    return promisify(execFile)('git', args, options).then(
      ({ stdout }) => stdout.replace(/\n$/, '') || undefined,
      () => undefined,
    );
  }
}
