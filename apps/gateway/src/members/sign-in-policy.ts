import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Refusal } from '#contracts';
import { memberSuspended } from '#domain';
import { checkSingleSignOn, Settings, StartupError } from '#settings';
import { Organizations, type UserRow, Users } from '#store';

const PASSWORDS_OFF = new Refusal(
  'passwords-off',
  'Passwords are turned off: use single sign-on. If that fails, `belay admin reset-password` on the server makes a password that works for a day.',
);
export const NO_PASSWORD = new Refusal(
  'passwords-off',
  'This account uses single sign-on, and can have no password.',
);

/** Says who signs in by password, and who through the identity provider. */
@Injectable()
export class SignInPolicy implements OnModuleInit {
  readonly singleSignOn: boolean;
  readonly passwords: boolean;

  constructor(
    private readonly settings: Settings,
    private readonly users: Users,
    private readonly organizations: Organizations,
  ) {
    this.singleSignOn = settings.env.BELAY_OIDC_ISSUER !== undefined;
    this.passwords = settings.env.BELAY_PASSWORD_SIGN_IN;
  }

  async onModuleInit(): Promise<void> {
    checkSingleSignOn(this.settings);
    const wanted = this.settings.env.BELAY_OIDC_ORGANIZATION;
    if (wanted === undefined) return;
    const all = await this.organizations.all();
    if (all.some(({ id }) => id === wanted)) return;
    const known = all.map(({ id, name }) => `${id} (${name})`).join(', ') || 'there is none yet';
    throw new StartupError(`BELAY_OIDC_ORGANIZATION: must be an organization's id: ${known}`);
  }

  /** The one organization in which groups give roles. */
  async organizationId(): Promise<string> {
    const id = this.settings.env.BELAY_OIDC_ORGANIZATION ?? (await this.organizations.first())?.id;
    if (id === undefined) throw new Error('There is no organization yet');
    return id;
  }

  async takesRolesFromGroups(organizationId: string): Promise<boolean> {
    return this.singleSignOn && organizationId === (await this.organizationId());
  }

  async usesProvider(userId: string): Promise<boolean> {
    return this.singleSignOn && (await this.users.isLinked(userId));
  }

  passwordsOff(): Refusal | undefined {
    return this.passwords ? undefined : PASSWORDS_OFF;
  }

  /** Why this user can neither use a password nor set one. */
  async passwordRefusal(user: UserRow): Promise<Refusal | undefined> {
    if (await this.usesProvider(user.id)) return NO_PASSWORD;
    if (user.suspension) return memberSuspended(user.suspension);
    const excepted = user.passwordAllowedUntil !== null && user.passwordAllowedUntil > new Date();
    return excepted ? undefined : this.passwordsOff();
  }

  /** A session that a password opened lasts only while that password would still be taken. */
  async allowsSession(userId: string): Promise<boolean> {
    if (this.passwords || (await this.usesProvider(userId))) return true;
    return !(await this.passwordRefusal(await this.users.get(userId)));
  }
}
