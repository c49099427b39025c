import { dirname } from 'node:path';
import type { Release } from '#contracts';
import { Git, type Source } from './git.js';
import { fetchLinkedFiles } from './linked-files.js';
import { type BuildRunner, StepFailed } from './build-runner.js';

const COMMIT = /^[0-9a-f]{7,64}$/;
const TAGS = 'refs/tags';
const BRANCHES = 'refs/remotes/origin';

export interface Checkout {
  commit: string;
  /** A sentence for each part that could not be fetched. */
  leftOut: string[];
}

/** Puts a version of a repository into a new folder. */
export async function checkOut(
  runner: BuildRunner,
  source: Source,
  release: Release,
  folder: string,
): Promise<Checkout> {
  const git = new Git(runner, source);
  // A local clone would copy every object, also those on no branch and no tag.
  const clone = ['clone', '--quiet', '--no-checkout', '--no-local', '--origin=origin'];
  await git.run(dirname(folder), ...clone, '--', source.repository, folder);

  const commit = await resolve(git, folder, release);
  if (!commit) {
    const detail = "The app's repository has no such tag or branch, and no such commit on one.";
    throw new StepFailed({ kind: 'checkout-failed', detail });
  }
  await git.run(folder, 'checkout', '--quiet', '--detach', commit);
  return { commit, leftOut: await fetchLinkedFiles(git, folder) };
}

/** A tag comes before a branch, as in git. A rollback knows its commit, wherever the name is now. */
async function resolve(
  git: Git,
  folder: string,
  { version, artifact }: Release,
): Promise<string | undefined> {
  const ask = (...args: string[]): Promise<string | undefined> => git.ask(folder, ...args);
  // Unlike rev-parse, show-ref takes a name to the letter.
  const named = (within: string): Promise<string | undefined> =>
    ask('show-ref', '--verify', '--hash', `${within}/${version}`);

  const object = artifact ?? (await named(TAGS)) ?? (await named(BRANCHES)) ?? version;
  const commit = COMMIT.test(object) && (await ask('rev-parse', '--verify', `${object}^{commit}`));
  if (!commit) return undefined;
  const holder = await ask('for-each-ref', '--count=1', `--contains=${commit}`, TAGS, BRANCHES);
  return holder && commit;
}
