import { unescape } from 'node:querystring';
import { Injectable } from '@nestjs/common';
import type { RuntimeConfig } from '#contracts';
import { type App, credentialsOf, repositoryOf, withoutCredentials } from '#domain';
import { newId } from '#store';
import { EnvValues } from '../env/env-values.js';
import type { AppStream, Execution } from '../execution/execution.js';

/** No env var can have this name. */
const NAME = 'repository';

export interface GitLogin {
  username: string;
  password: string;
}

export function loginIn(address: string): GitLogin {
  const { username, password } = new URL(address);
  return { username: unescape(username), password: unescape(password) };
}

/** The runtime as events may hold it, and its repository's address if that had credentials. */
export function splitCredentials(given: RuntimeConfig): {
  runtime: RuntimeConfig;
  address?: string;
} {
  const runtime = withoutCredentials(given);
  return runtime !== given && given.kind === 'process'
    ? { runtime, address: given.repository }
    : { runtime };
}

/** Keeps the credentials for an app's repository sealed, and known to its mask. */
@Injectable()
export class GitCredentials {
  constructor(private readonly values: EnvValues) {}

  /** @param address the app's own repository, with credentials */
  keep(execution: Execution, stream: AppStream, address: string | undefined): void {
    const app = stream.state;
    const repository = repositoryOf(app);
    if (address === undefined || repository === undefined) return;
    const sealed = { valueId: newId('val'), bytes: Buffer.byteLength(address) };
    execution.append(stream, [
      { type: 'build.configured', credentials: { repository, address: sealed } },
    ]);

    // With no password, the name is a token. The pair is what an Authorization header encodes.
    const { username, password } = loginIn(address);
    execution.write(async () => {
      await this.values.storeBeside(app, [{ ...sealed, name: NAME, value: address }]);
      await this.values.remember(app, [
        { value: password || username },
        { value: `${username}:${password}` },
      ]);
    });
  }

  /** The repository's address with its credentials, if the app has any. */
  async open(app: App): Promise<string | undefined> {
    const address = credentialsOf(app);
    return address && (await this.values.open(app, { [NAME]: address }))[NAME];
  }
}
