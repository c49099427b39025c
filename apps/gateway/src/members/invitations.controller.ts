import { Body, Controller, Delete, Get, Ip, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import {
  InvitationView,
  inviteMember,
  line,
  links,
  MemberRole,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
  SessionView,
  withdrawInvitation,
} from '#contracts';
import { hashPassword, hashToken, mintToken, Vault } from '#secrets';
import { Settings } from '#settings';
import { Invitations, Organizations, Users } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { Accounts } from './accounts.js';
import { NewPassword, Passwords } from './passwords.js';
import { SignInPolicy } from './sign-in-policy.js';

const NewInvitation = inviteMember.input.pick({ email: true, role: true });
const Created = InvitationView.extend({
  link: z.string().describe('As in the e-mail. Shown this once'),
});
const Token = z.strictObject({ token: line(100) });
const Offer = z
  .object({
    organization: z.string(),
    email: z.string(),
    role: MemberRole,
    hasAccount: z.boolean(),
    takesPassword: z.boolean().describe('If not, it is accepted by `POST /sso/sign-in`'),
  })
  .meta({ id: 'InvitationOffer' });
const Acceptance = Token.extend({
  name: line(100).optional(),
  password: NewPassword.describe("A new account's, or that of the account that the address has"),
});

const gone = (): Refusal =>
  new Refusal('not-found', 'That invitation has been used or withdrawn, or has expired.');

@Controller('invitations')
export class InvitationsController {
  constructor(
    private readonly invitations: Invitations,
    private readonly organizations: Organizations,
    private readonly users: Users,
    private readonly accounts: Accounts,
    private readonly passwords: Passwords,
    private readonly policy: SignInPolicy,
    private readonly settings: Settings,
    private readonly vault: Vault,
  ) {}

  @Get()
  @Route(
    { name: 'list_invitations', permission: 'read' },
    'List open invitations',
    pageOf(InvitationView),
  )
  list(
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() call: MemberCall,
  ): Answer<Page<InvitationView>> {
    return this.invitations.list(call.organizationId, query);
  }

  @Post()
  @Route(inviteMember, 'Invite a person by e-mail', Created, { status: 201 })
  async invite(
    @Body({ schema: NewInvitation }) body: z.infer<typeof NewInvitation>,
    @Call() call: MemberCall,
  ): Answer<z.infer<typeof Created>> {
    const token = mintToken('link');
    const sealedToken = this.vault.seal(token, ['member.invited', body.email]);
    const created = await call.send(inviteMember, {
      ...body,
      tokenHash: hashToken(token),
      sealedToken,
    });
    return created instanceof Refusal
      ? created
      : { ...created, link: `${this.settings.publicUrl}${links.invitation()}#${token}` };
  }

  @Delete(':id')
  @Route(withdrawInvitation, 'Withdraw an invitation', undefined, { status: 204 })
  withdraw(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(withdrawInvitation, { id });
  }

  @Post('preview')
  @Route(
    { name: 'preview_invitation', permission: 'public' },
    "See what an invitation's link offers",
    Offer,
  )
  async preview(
    @Body({ schema: Token }) { token }: z.infer<typeof Token>,
  ): Answer<z.infer<typeof Offer>> {
    const invitation = await this.invitations.find({ tokenHash: hashToken(token) });
    if (!invitation) return gone();
    const { organizationId, email, role } = invitation;
    const { name: organization } = await this.organizations.get(organizationId);
    const known = await this.users.memberByEmail(email);
    const refusal = known ? await this.policy.passwordRefusal(known) : this.policy.passwordsOff();
    return { organization, email, role, hasAccount: known !== undefined, takesPassword: !refusal };
  }

  /** The link alone never opens a member's account: whoever invited has seen it too. */
  @Post('accept')
  @Route(
    { name: 'accept_invitation', permission: 'public' },
    'Join an organization, and sign in',
    SessionView,
  )
  async accept(
    @Body({ schema: Acceptance }) { token, name, password }: z.infer<typeof Acceptance>,
    @Ip() address: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Answer<SessionView> {
    const invitation = await this.invitations.find({ tokenHash: hashToken(token) });
    if (!invitation) return gone();
    const { email } = invitation;
    const known = await this.users.memberByEmail(email);
    const refusal = known
      ? await this.passwords.confirm(known.id, password, address)
      : this.policy.passwordsOff();
    if (refusal) return refusal;

    const userId = await this.invitations.accept(
      invitation,
      known?.id ?? { email, name: name ?? email, passwordHash: await hashPassword(password) },
    );
    return userId ? this.accounts.signIn(userId, reply, 'accept_invitation') : gone();
  }
}
