import { readFile } from 'node:fs/promises';
import type { Credential, CredentialSource } from './context-config.js';
import { ExecPlugin } from './exec-plugin.js';
import type { Cluster, User } from './kubeconfig-file.js';

export const fixed = (credential: Credential): CredentialSource => ({
  get: () => Promise.resolve(credential),
});

/** Chooses among a user's ways to sign in, as kubectl does. */
export function credentialsOf(user: User, cluster: Cluster): CredentialSource {
  const written: Credential = {
    token: user.token,
    certFile: user['client-certificate'],
    certData: user['client-certificate-data'],
    keyFile: user['client-key'],
    keyData: user['client-key-data'],
    username: user.username,
    password: user.password,
    authProvider: user['auth-provider'],
  };
  if (user.tokenFile) return tokenFile(user.tokenFile, written);
  const signsIn = written.token || written.username || written.certFile || written.certData;
  return user.exec && !signsIn ? new ExecPlugin(user.exec, cluster) : fixed(written);
}

/** Reads the file for each request. While it is being replaced, the last token is used. */
function tokenFile(path: string, written: Credential): CredentialSource {
  let last = written;
  return {
    async get() {
      let fault = 'is empty';
      try {
        const token = (await readFile(path, 'utf8')).trim();
        if (token && token !== last.token) last = { ...written, token };
      } catch (error) {
        fault = `cannot be read (${(error as NodeJS.ErrnoException).code})`;
      }
      if (!last.token) throw new Error(`The token file ${path} ${fault}.`);
      return last;
    },
  };
}
