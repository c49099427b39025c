import { createHash } from 'node:crypto';
import { Agent } from './agent.js';
import type { Harness } from './harness.js';
import type { Json } from './json.js';
import { readReply } from './person.js';

const VERIFIER = 'v'.repeat(43);
export const LOOPBACK = 'http://127.0.0.1/callback';

/** What an OAuth client does, over plain HTTP. */
export function oauthClient(belay: Harness) {
  const nextUrl = () => belay.nextUrl();

  const send = async (path: string, init?: RequestInit) =>
    readReply(await fetch(nextUrl() + path, init));
  const token = (form: Record<string, string>) =>
    send('/oauth/token', { method: 'POST', body: new URLSearchParams(form) });
  const agentWith = ({ access_token }: Json) => new Agent(nextUrl, '', access_token);

  async function register(metadata: object = {}) {
    const body = JSON.stringify({
      client_name: 'Editor',
      redirect_uris: [LOOPBACK],
      token_endpoint_auth_method: 'none',
      ...metadata,
    });
    return (
      await send('/oauth/register', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
      })
    ).body;
  }

  const authorizeUrl = (client_id: string, query: Record<string, string> = {}) =>
    `${belay.url}/oauth/authorize?${new URLSearchParams({
      client_id,
      response_type: 'code',
      redirect_uri: LOOPBACK,
      state: 's',
      code_challenge_method: 'S256',
      code_challenge: createHash('sha256').update(VERIFIER).digest('base64url'),
      ...query,
    }).toString()}`;

  async function signIn({ metadata = {}, query = {} as Record<string, string>, choice = {} } = {}) {
    const { client_id, client_secret } = await register(metadata);
    const client = { client_id, ...(client_secret && { client_secret }) };
    const back = await belay.consent(authorizeUrl(client_id, query), choice);
    const { redirect_uri = LOOPBACK, resource } = query;
    const exchange = {
      ...client,
      grant_type: 'authorization_code',
      code: back.searchParams.get('code')!,
      code_verifier: VERIFIER,
      redirect_uri,
      ...(resource && { resource }),
    };
    const { body: tokens } = await token(exchange);
    const refresh = ({ refresh_token }: Json = tokens) =>
      token({ ...client, grant_type: 'refresh_token', refresh_token });
    const agent = agentWith(tokens);
    const path = `/connections/${(await agent.call('whoami')).connection.id}`;
    return { tokens, agent, path, refresh, exchange, back };
  }

  return { send, token, agentWith, register, authorizeUrl, signIn };
}
