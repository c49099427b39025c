import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

/** Version 0.1.0. */
const RELEASE = '436f35e';

const run = promisify(execFile);

/** Builds the last release from this repository's history, once. Resolves to the file of its `belay` command. */
export async function buildRelease() {
  const folder = resolve(`.ci/tools/release-${RELEASE}`);
  if (!existsSync(folder)) {
    mkdirSync(dirname(folder), { recursive: true });
    const cwd = mkdtempSync(`${folder}-`);
    await run('git', ['archive', '--output', join(cwd, 'release.tar'), RELEASE]);
    await run('tar', ['--extract', '--file', 'release.tar'], { cwd });
    await run('npm', ['ci', '--prefer-offline'], { cwd });
    renameSync(cwd, folder);
  }
  return join(folder, 'dist/apps/cli/src/main.js');
}
