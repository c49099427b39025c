import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import type { ProcessRuntime, Release } from '#contracts';
import { type App, changeAt } from '#domain';
import type { Lease } from '#store';
import { GitCredentials, loginIn } from '../../../deploys/git-credentials.js';
import { EnvValues } from '../../../env/env-values.js';
import { type Built, runtimeError } from '../../runtime.js';
import type { AppFolder } from '../keeper/folder.js';
import { checkOut } from './checkout.js';
import { BuildRunner, StepFailed } from './build-runner.js';

const KEPT_RELEASES = 3;
const KEPT_LOGS = 20;

export interface BuildRequest {
  app: App;
  config: ProcessRuntime;
  folder: AppFolder;
  release: Release;
  lease: Lease;
  stop: AbortSignal;
}

/** Checks a version out and builds it, in a folder that nothing runs from. */
@Injectable()
export class Builder {
  constructor(
    private readonly credentials: GitCredentials,
    private readonly values: EnvValues,
  ) {}

  async build(request: BuildRequest): Promise<Built> {
    const { app, config, folder, release, lease, stop } = request;
    if (release.build && existsSync(join(folder.releases, release.build))) return { release };

    // With the fence in its name, a worker that has been overtaken spoils no other's checkout.
    const build = `${lease.jobId}-${lease.fence}`;
    const checkout = join(folder.releases, build);
    let runner: BuildRunner | undefined;
    try {
      await makeRoom(app, folder);
      runner = new BuildRunner(folder, lease.jobId, config.deadlineSeconds, stop);
      const artifact = await this.make(request, runner, checkout);
      return { release: { version: release.version, artifact, build } };
    } catch (error) {
      await remove(checkout).catch(() => undefined); // The next build prunes what is left.
      if (error instanceof StepFailed) return { cause: error.cause };
      return { cause: runtimeError(error) };
    } finally {
      await runner?.close();
    }
  }

  private async make(
    request: BuildRequest,
    runner: BuildRunner,
    checkout: string,
  ): Promise<string> {
    const { app, config, release } = request;
    const { repository = '', build: command, cwd = '' } = config;
    const address = await this.credentials.open(app);
    const login = address === undefined ? undefined : loginIn(address);
    const { commit, leftOut } = await checkOut(runner, { repository, login }, release, checkout);
    runner.say(`Checked out ${commit}.`);

    try {
      if (!existsSync(join(checkout, cwd))) {
        throw new StepFailed({ kind: 'checkout-failed', detail: `It has no folder ${cwd}.` });
      }
      if (command) {
        const env = await this.values.open(app, app.build.arguments);
        await runner.run({ command, cwd: join(checkout, cwd), env, failsAs: 'build-failed' });
        runner.say('Built.');
      }
    } finally {
      // Last, or a long build would push it out of the end of the log.
      for (const part of leftOut) runner.say(`Left out: ${part}`);
    }
    return commit;
  }
}

async function makeRoom({ release, pending }: App, folder: AppFolder): Promise<void> {
  folder.create();
  folder.killBuild();
  const lastRan = changeAt(pending, 'release')?.from;
  await prune(folder.releases, KEPT_RELEASES, [release?.build, lastRan?.build]);
  await prune(folder.buildLogs, KEPT_LOGS, []);
}

/** Names start with a job's id, so they sort by age. */
async function prune(parent: string, newest: number, needed: unknown[]): Promise<void> {
  await mkdir(parent, { recursive: true });
  const old = (await readdir(parent)).sort().slice(0, -newest);
  for (const name of old.filter((each) => !needed.includes(each))) {
    // Renamed first, so that a rollback never finds half a release.
    const gone = join(parent, `.${name}`);
    await rename(join(parent, name), gone);
    await remove(gone);
  }
}

const remove = (path: string): Promise<void> =>
  rm(path, { recursive: true, force: true, maxRetries: 3 });
