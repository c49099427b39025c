import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostname } from 'node:os';
import {
  discoverAuthorizationServerMetadata,
  exchangeAuthorization,
  registerClient,
  startAuthorization,
} from '@modelcontextprotocol/client';
import open from 'open';
import { StartupError } from '#settings';
import { belayUrl, blockedPort } from '../api.js';
import { ProfileFile } from './profiles.js';

export interface LoginOptions {
  url?: string;
  profile: string;
  readOnly?: boolean;
  browser: boolean;
}

export async function login({
  url: given,
  profile,
  readOnly,
  browser,
}: LoginOptions): Promise<void> {
  const [file, url] = [new ProfileFile(profile), belayUrl(given)];
  const metadata = await discoverAuthorizationServerMetadata(url).catch((cause: Error) => {
    throw new StartupError(
      `Cannot sign in at ${url}: ${blockedPort(url, cause) ?? cause.message}`,
      { cause },
    );
  });
  if (!metadata) throw new StartupError(`There is no Belay at ${url}`);

  const state = randomUUID();
  const { redirectUrl, returned } = await listenForReturn(state);
  const clientInformation = await registerClient(url, {
    metadata,
    clientMetadata: {
      client_name: `belay on ${hostname()}`,
      redirect_uris: [redirectUrl],
      token_endpoint_auth_method: 'none',
    },
  });
  // Without `operate`, the server itself refuses ever to let this connection change anything.
  const scope = readOnly ? 'read' : 'read operate';
  const { authorizationUrl, codeVerifier } = await startAuthorization(url, {
    metadata,
    clientInformation,
    redirectUrl,
    scope,
    state,
  });
  console.log(`Sign in here:\n  ${authorizationUrl.href}`);
  if (browser) await open(authorizationUrl.href);

  const { code: authorizationCode, iss, error } = await returned;
  if (!authorizationCode) throw new StartupError(`Signing in was refused (${error}).`);
  const tokens = await exchangeAuthorization(url, {
    metadata,
    clientInformation,
    authorizationCode,
    iss,
    codeVerifier,
    redirectUri: redirectUrl,
  });
  file.write({
    url,
    clientId: clientInformation.client_id,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token ?? '',
  });
  console.log(`Signed in. Give your agent this command: belay mcp --profile ${profile}`);
}

async function listenForReturn(
  state: string,
): Promise<{ redirectUrl: string; returned: Promise<Partial<Record<string, string>>> }> {
  const server = createServer();
  const returned = new Promise<Record<string, string>>((resolve) => {
    server.on('request', (request, response) => {
      const query = new URLSearchParams(request.url?.split('?')[1]);
      if (query.get('state') !== state) return void response.writeHead(404).end();
      response.writeHead(200, { 'content-type': 'text/plain', connection: 'close' });
      response.end('You can close this tab, and go back to the terminal.', () =>
        server.close().closeAllConnections(),
      );
      resolve(Object.fromEntries(query));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    redirectUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    returned,
  };
}

export async function logout({ profile }: { profile: string }): Promise<void> {
  const file = new ProfileFile(profile);
  const { url, clientId, refreshToken } = file.read();
  file.remove();
  const body = new URLSearchParams({ client_id: clientId, token: refreshToken });
  const revoked = await fetch(`${url}/oauth/revoke`, { method: 'POST', body }).then(
    ({ ok }) => ok,
    () => false,
  );
  if (!revoked)
    throw new StartupError(
      `The profile is removed, but ${url} did not revoke its tokens: revoke the connection in the console.`,
    );
  console.log('Signed out.');
}
