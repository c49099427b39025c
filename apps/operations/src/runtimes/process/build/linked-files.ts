import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { namesInWords } from '#domain';
import type { Git } from './git.js';
import { StepFailed } from './build-runner.js';

const SUBMODULE = /^160000 \S+ \d\t(.+)$/s;
const LFS_POINTER = '^version https://git-lfs.github.com/spec/';
const MOST_NAMED = 10;

/**
 * Fetches what a commit only points to: submodules, and files in Git LFS. An app may well run
 * without them, so one that cannot be had does not fail the checkout.
 *
 * @param within the path of a submodule in the checkout
 * @returns a sentence for each thing that is left out
 */
export async function fetchLinkedFiles(git: Git, checkout: string, within = ''): Promise<string[]> {
  const folder = join(checkout, within);
  const leftOut = await fetchLfsFiles(git, folder, within);
  const entries = listOf(await git.ask(folder, 'ls-files', '--stage', '-z'));
  // One at a time, since git gives up on all of them when one fails.
  for (const path of entries.flatMap((entry) => SUBMODULE.exec(entry)?.[1] ?? [])) {
    const update = ['submodule', '--quiet', 'update', '--init', '--', `:(literal)${path}`];
    // Git skips one whose setting is `update = none`, and calls that a success.
    const fetched =
      (await succeeds(git.run(folder, ...update))) && existsSync(join(folder, path, '.git'));
    const inner = join(within, path);
    if (fetched) leftOut.push(...(await fetchLinkedFiles(git, checkout, inner)));
    else leftOut.push(`the submodule ${quoted(inner)}, which git did not fetch.`);
  }
  return leftOut;
}

async function fetchLfsFiles(git: Git, folder: string, within: string): Promise<string[]> {
  const pointers = async (): Promise<string[]> =>
    listOf(await git.ask(folder, 'grep', '-lIz', LFS_POINTER, '--', ':(attr:filter=lfs)'));
  if ((await pointers()).length === 0) return [];

  const hasLfs = (await git.ask(folder, 'lfs', 'version')) !== undefined;
  if (hasLfs) {
    await git.ask(folder, 'lfs', 'install', '--local', '--skip-repo');
    await succeeds(git.run(folder, 'lfs', 'pull'));
  }
  const names = (await pointers()).map((path) => quoted(join(within, path)));
  if (names.length === 0) return [];
  const why = hasLfs ? 'git-lfs did not fetch it' : "git-lfs is not installed on Belay's host";
  return [
    `the Git LFS content of ${namesInWords(names, MOST_NAMED)}, because ${why}. Each holds only a pointer.`,
  ];
}

async function succeeds(step: Promise<void>): Promise<boolean> {
  try {
    await step;
    return true;
  } catch (error) {
    if (error instanceof StepFailed) return false;
    throw error;
  }
}

const listOf = (answer = ''): string[] => answer.split('\0').filter(Boolean);

/** A path may hold a line break, and a line of the log may not. */
const quoted = (path: string): string => JSON.stringify(path);
