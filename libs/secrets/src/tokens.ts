import { createHash, randomBytes } from 'node:crypto';

/** Every credential that Belay hands out starts with one of these, by which the mask knows it. */
export const TOKEN_PREFIX = {
  agentKey: 'belay_ak_',
  personalKey: 'belay_pk_',
  alertSource: 'belay_as_',
  session: 'belay_st_',
  /** In the link of an invitation or a password reset. */
  link: 'belay_lt_',
  /** A code, an access or refresh token, or a client's secret. */
  oauth: 'belay_ot_',
} as const;

export const { agentKey: AGENT_KEY_PREFIX, personalKey: PERSONAL_KEY_PREFIX } = TOKEN_PREFIX;

/** 200 random bits or more need no slow hash. */
export const hashToken = (token: string): string =>
  createHash('sha256').update(token).digest('base64url');

export const randomToken = (bytes = 32): string => randomBytes(bytes).toString('base64url');

/** It has 43 characters, as many as one without a prefix. */
export const mintToken = (kind: 'session' | 'link' | 'oauth'): string =>
  TOKEN_PREFIX[kind] + randomToken(25);

export function mintKey(prefix: string): { key: string; minted: { hash: string; hint: string } } {
  const key = prefix + randomToken();
  return { key, minted: { hash: hashToken(key), hint: key.slice(-4) } };
}
