import { Body, Controller, Ip, Patch, Put, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Done, line, SessionView } from '#contracts';
import { hashPassword } from '#secrets';
import { Users } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';
import { Accounts } from './accounts.js';
import { NewPassword, Password, Passwords } from './passwords.js';
import { Sessions } from './sessions.js';

const Profile = z.strictObject({ name: line(100) });
const PasswordChange = z.strictObject({ currentPassword: Password, password: NewPassword });

@Controller()
export class AccountController {
  constructor(
    private readonly users: Users,
    private readonly accounts: Accounts,
    private readonly passwords: Passwords,
    private readonly sessions: Sessions,
  ) {}

  @Patch('account')
  @Route({ name: 'update_account', permission: 'own-account' }, 'Change your name', SessionView)
  async rename(
    @Body({ schema: Profile }) { name }: z.infer<typeof Profile>,
    @Call() { principal }: MemberCall,
  ): Answer<SessionView> {
    await this.users.rename(principal.id, name);
    return this.accounts.view(principal.id);
  }

  @Put('account/password')
  @Route(
    { name: 'change_password', permission: 'own-account' },
    'Change your password, and end your other sessions',
    Done,
  )
  async changePassword(
    @Body({ schema: PasswordChange }) body: z.infer<typeof PasswordChange>,
    @Ip() address: string,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Call() { principal }: MemberCall,
  ): Answer<object> {
    const refusal = await this.passwords.confirm(principal.id, body.currentPassword, address);
    if (refusal) return refusal;
    await this.users.setPassword(principal.id, await hashPassword(body.password));
    await this.sessions.open(principal.id, reply);
    return {};
  }
}
