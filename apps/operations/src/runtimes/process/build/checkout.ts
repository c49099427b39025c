import { execFile } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import type { Release } from '#contracts';
import type { GitLogin } from '../../../deploys/git-credentials.js';
import { inherited } from '../inherited.js';
import { StepFailed, type Workshop } from './workshop.js';

const COMMIT = /^[0-9a-f]{7,64}$/;
const TAGS = 'refs/tags';
const BRANCHES = 'refs/remotes/origin';

/** It reads them from the environment, so that they stand in no command line and in no file. */
const HELPER = String.raw`!f() { printf 'username=%s\npassword=%s\n' "$BELAY_USERNAME" "$BELAY_PASSWORD"; }; f`;

export interface Source {
  repository: string;
  login?: GitLogin;
}

/** Puts a version of a repository into a new folder, and returns its commit. */
export async function checkOut(
  workshop: Workshop,
  { repository, login }: Source,
  release: Release,
  folder: string,
): Promise<string> {
  // Only this helper, so that no other stores them; and only for this host, whatever it redirects to.
  const helper = login
    ? [
        '-c',
        'credential.helper=',
        '-c',
        `credential.${new URL(repository).origin}.helper=${HELPER}`,
      ]
    : [];
  // A local clone would copy every object, also those on no branch and no tag.
  const clone = ['clone', '--quiet', '--no-checkout', '--no-local', '--origin=origin'];
  await workshop.run({
    command: ['git', ...helper, ...clone, '--', repository, folder],
    cwd: dirname(folder),
    env: {
      GIT_TERMINAL_PROMPT: '0',
      GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh',
      ...(login && { BELAY_USERNAME: login.username, BELAY_PASSWORD: login.password }),
    },
    failsAs: 'checkout-failed',
  });

  const commit = await resolve(folder, release);
  if (!commit) {
    const detail = "The app's repository has no such tag or branch, and no such commit on one.";
    throw new StepFailed({ kind: 'checkout-failed', detail });
  }
  const command = ['git', 'checkout', '--quiet', '--detach', commit];
  await workshop.run({ command, cwd: folder, failsAs: 'checkout-failed' });
  return commit;
}

/** A tag comes before a branch, as in git. A rollback knows its commit, wherever the name is now. */
async function resolve(cwd: string, { version, artifact }: Release): Promise<string | undefined> {
  // Git answers "no" by its exit code.
  const ask = (...args: string[]): Promise<string | undefined> =>
    promisify(execFile)('git', args, { cwd, env: inherited() }).then(
      ({ stdout }) => stdout.trim() || undefined,
      () => undefined,
    );
  // Unlike rev-parse, show-ref takes a name to the letter.
  const named = (within: string): Promise<string | undefined> =>
    ask('show-ref', '--verify', '--hash', `${within}/${version}`);

  const object = artifact ?? (await named(TAGS)) ?? (await named(BRANCHES)) ?? version;
  const commit = COMMIT.test(object) && (await ask('rev-parse', '--verify', `${object}^{commit}`));
  if (!commit) return undefined;
  const holder = await ask('for-each-ref', '--count=1', `--contains=${commit}`, TAGS, BRANCHES);
  return holder && commit;
}
