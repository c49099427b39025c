import { readFileSync } from 'node:fs';
import {
  discoverAuthorizationServerMetadata,
  refreshAuthorization,
} from '@modelcontextprotocol/client';
import { StartupError, textOf } from '#settings';
import { belayUrl } from '../api.js';
import { ProfileFile } from './profiles.js';

export interface Credential {
  url: string;
  token(): string;
  /** Called when Belay has turned a token away. */
  renew(rejected: string): Promise<void>;
  /** What a person can do if it stays turned away. */
  remedy: string;
}

export interface CredentialOptions {
  profile: string;
  tokenFile?: string;
  url?: string;
}

export const credentialOf = ({ profile, tokenFile, url }: CredentialOptions): Credential =>
  tokenFile === undefined
    ? ofProfile(new ProfileFile(profile), url)
    : ofFile(tokenFile, belayUrl(url));

/** Read at each call, so that a mounted secret can be replaced. */
function ofFile(path: string, url: string): Credential {
  const token = (): string => {
    try {
      return textOf(readFileSync(path), `--token-file: ${path}`).trim();
    } catch (cause) {
      if (cause instanceof StartupError) throw cause;
      throw new StartupError(`--token-file: cannot read ${path}`, { cause });
    }
  };
  token();
  return {
    url,
    token,
    renew: () => Promise.resolve(),
    remedy: 'A person must put a valid key in the token file.',
  };
}

function ofProfile(file: ProfileFile, given: string | undefined): Credential {
  const { url } = file.read();
  if (given !== undefined && belayUrl(given) !== url) {
    throw new StartupError(`--url: that profile is for ${url}, and its token goes nowhere else`);
  }
  return {
    url,
    token: () => file.read().accessToken,
    remedy: `A person must run: ${file.signIn}`,
    async renew(rejected) {
      const profile = file.read();
      // Another call, or another process, was quicker.
      if (profile.accessToken !== rejected) return;
      const { access_token: accessToken, refresh_token: refreshToken = '' } =
        await refreshAuthorization(url, {
          metadata: await discoverAuthorizationServerMetadata(url),
          clientInformation: { client_id: profile.clientId },
          refreshToken: profile.refreshToken,
        });
      file.write({ ...profile, accessToken, refreshToken });
    },
  };
}
