import { Body, Controller, Get, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import Provider, { errors, type Interaction, type InteractionResults } from 'oidc-provider';
import { z } from 'zod';
import { createConnection, Refusal } from '#contracts';
import { AGENT_KEY_PREFIX, mintKey } from '#secrets';
import { OAuthRecords } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { recordKey } from './adapter.js';

const Consent = z
  .object({
    client: z.object({ name: z.string() }),
    redirectUri: z.string(),
    operateRequested: z.boolean(),
    repairRequested: z.boolean(),
  })
  .meta({ id: 'Consent' });
const Choice = createConnection.input.pick({ agent: true, name: true, role: true, grant: true });
const Redirect = z.object({ redirectTo: z.string() });
type Redirect = z.infer<typeof Redirect>;

const AuthorizationParams = z.object({
  client_id: z.string(),
  redirect_uri: z.string(),
  scope: z.string(),
  resource: z.union([z.string(), z.array(z.string())]),
});
type Pending = z.infer<typeof AuthorizationParams> & {
  interaction: Interaction;
  operateRequested: boolean;
  repairRequested: boolean;
};

@Controller('consents/:uid')
export class ConsentsController {
  constructor(
    private readonly provider: Provider,
    private readonly records: OAuthRecords,
  ) {}

  @Get()
  @Route(
    { name: 'get_consent', permission: 'own-account' },
    'See what an OAuth client asks for',
    Consent,
  )
  async get(
    @PathParam('uid') uid: string,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Answer<z.infer<typeof Consent>> {
    const pending = await this.pending(uid, request, reply);
    if (pending instanceof Refusal) return pending;
    const client = await this.provider.Client.find(pending.client_id);
    const name = client?.clientName?.slice(0, 100) ?? 'An unnamed client';
    return {
      client: { name },
      redirectUri: pending.redirect_uri,
      operateRequested: pending.operateRequested,
      repairRequested: pending.repairRequested,
    };
  }

  @Post()
  @Route(
    { name: 'give_consent', permission: 'manage-access' },
    'Let an OAuth client in, as a new connection',
    Redirect,
  )
  async allow(
    @PathParam('uid') uid: string,
    @Body({ schema: Choice }) choice: z.infer<typeof Choice>,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Call() call: MemberCall,
  ): Answer<Redirect> {
    const pending = await this.pending(uid, request, reply);
    if (pending instanceof Refusal) return pending;
    const { client_id: clientId, scope, resource, operateRequested, repairRequested } = pending;
    const { minted } = mintKey(AGENT_KEY_PREFIX);
    const created = await call.send(createConnection, {
      ...choice,
      minted,
      oauth: { operateRequested, repairRequested },
    });
    if (created instanceof Refusal) return created;

    // The grant holds all that was asked for, since a person may give the rest later.
    const grant = new this.provider.Grant({ accountId: created.keyId, clientId });
    grant.addOIDCScope(scope);
    for (const each of [resource].flat()) grant.addResourceScope(each, scope);
    await this.records.keepForGood(recordKey('Client', clientId));
    return finish(pending, {
      login: { accountId: created.keyId },
      consent: { grantId: await grant.save() },
    });
  }

  @Post('deny')
  @Route({ name: 'deny_consent', permission: 'own-account' }, 'Turn an OAuth client away', Redirect)
  async deny(
    @PathParam('uid') uid: string,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Answer<Redirect> {
    const pending = await this.pending(uid, request, reply);
    return pending instanceof Refusal ? pending : finish(pending, { error: 'access_denied' });
  }

  /** Found by the browser's cookie, so that nobody can be sent a link to another's request. */
  private async pending(
    uid: string,
    request: FastifyRequest,
    reply: FastifyReply,
  ): Answer<Pending> {
    const interaction = await this.provider
      .interactionDetails(request.raw, reply.raw)
      .catch((error: unknown) => {
        if (error instanceof errors.SessionNotFound) return undefined;
        throw error;
      });
    if (interaction?.uid !== uid || interaction.result) {
      return new Refusal(
        'not-found',
        'This request has expired, is answered, or began in another browser. Start again from the client.',
      );
    }
    const asked = AuthorizationParams.parse(interaction.params);
    const scopes = asked.scope.split(' ');
    return {
      ...asked,
      interaction,
      operateRequested: scopes.includes('operate'),
      repairRequested: scopes.includes('repair'),
    };
  }
}

async function finish({ interaction }: Pending, result: InteractionResults): Promise<Redirect> {
  interaction.result = result;
  await interaction.persist();
  return { redirectTo: interaction.returnTo };
}
