import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { type Caller, Refusal } from '#contracts';
import { type AgentPrincipal, statusRefusal, unknownKey } from '#domain';
import { AGENT_KEY_PREFIX, hashToken, PERSONAL_KEY_PREFIX } from '#secrets';
import { Principals } from '#store';
import { bearerToken } from './bearer.js';
import { Calls } from './calls.js';

export interface Agent {
  caller: Caller;
  principal: AgentPrincipal;
}

const NO_KEY = new Refusal(
  'unauthenticated',
  `Sign in by OAuth, or send a connection's key: "Authorization: Bearer ${AGENT_KEY_PREFIX}…".`,
  {
    advice: "A person makes one on the console's Agents page.",
  },
);
const PERSONAL_KEY = new Refusal(
  'unauthenticated',
  'This is a personal key, which works only at /api/v1.',
  {
    advice: `Use a connection's key (${AGENT_KEY_PREFIX}…), which a person makes on the console's Agents page.`,
  },
);

/** Finds out which agent is calling. No person gets past it. */
@Injectable()
export class AgentAuth {
  constructor(
    private readonly principals: Principals,
    private readonly calls: Calls,
  ) {}

  /** @param endpoint the `tool` in the audit row of one that is known, and is turned away */
  async signIn(request: FastifyRequest, endpoint: 'mcp' | 'models'): Promise<Agent | Refusal> {
    const token = bearerToken(request);
    if (token === undefined) return NO_KEY;
    if (token.startsWith(PERSONAL_KEY_PREFIX)) return PERSONAL_KEY;
    const recognised = token.startsWith(AGENT_KEY_PREFIX)
      ? this.principals.byKeyHash(hashToken(token))
      : this.principals.byAccessTokenHash(hashToken(token));
    const { caller, principal, barred: keyBarred } = (await recognised) ?? {};
    if (!caller || principal?.type !== 'agent') return unknownKey();

    // A frozen connection gets in, so that it can learn why nothing works.
    const barred =
      keyBarred ??
      (principal.connection.suspended ? statusRefusal(principal.connection) : undefined);
    if (!barred) return { caller, principal };
    await this.calls.record(this.calls.begin(caller, principal), endpoint, { result: barred });
    return barred;
  }
}
