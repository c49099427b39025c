import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { Suspension } from '#contracts';
import { Loop, RESYNC_MS } from '#queue';
import { Identities, type IdentityRow } from '#store';
import { Log, Metrics } from '#telemetry';
import { SignInPolicy } from '../members/sign-in-policy.js';
import { IdentityProvider } from './identity-provider.js';
import { Memberships } from './memberships.js';
import type { Profile } from './profile.js';
import { causeOf } from './provider-errors.js';
import { RefreshTokens } from './refresh-tokens.js';

const HOUR_MS = 3_600_000;
/** How long a sign-in counts if Belay has no way to ask about it. */
const UNCHECKED_MS = 24 * HOUR_MS;
/** After a check that got no answer, or whose replica died. It is far longer than a check can take. */
const RETRY_MS = 5 * 60_000;

const after = (ms: number, from = Date.now()): Date => new Date(from + ms);

export const firstCheckAt = (hasRefreshToken: boolean): Date =>
  after(hasRefreshToken ? HOUR_MS : UNCHECKED_MS);

/** Asks the provider about each linked member, hourly. Every replica runs it, and each check is one's. */
@Injectable()
export class MemberChecks implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop = new Loop(
    { idleMs: RESYNC_MS, busyMs: 50 },
    async () => ((await this.checkNext()) ? 0 : undefined),
    (error) => this.log.error('Checking a member failed', error),
  );

  constructor(
    private readonly policy: SignInPolicy,
    private readonly provider: IdentityProvider,
    private readonly memberships: Memberships,
    private readonly refreshTokens: RefreshTokens,
    private readonly identities: Identities,
    private readonly metrics: Metrics,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    if (!this.policy.singleSignOn) return;
    this.metrics.gauge(
      'belay_sso_unchecked_members',
      'Members about whom the identity provider has given no answer for two hours',
      () => this.identities.countUncheckedSince(after(-2 * HOUR_MS)),
    );
    this.loop.start();
  }

  /** Waits for the check under way, whose rotated token would be lost. */
  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  /** False if no check was due. */
  async checkNext(): Promise<boolean> {
    const identity = await this.identities.claimDue(after(RETRY_MS));
    if (identity) await this.check(identity);
    return identity !== undefined;
  }

  private async check(identity: IdentityRow): Promise<void> {
    const { userId, issuer, sealedRefreshToken } = identity;
    // An earlier provider's token is never sent to this one.
    if (!sealedRefreshToken || issuer !== this.provider.issuer) return this.lapse(identity);

    const token = this.refreshTokens.open(userId, sealedRefreshToken);
    const answer = await this.ask(identity, token).catch((error: unknown) => {
      const fields = { userId, cause: causeOf(error) };
      this.log.warn('The identity provider gave no answer about a member', fields);
    });
    if (answer === 'refused') return this.suspend(identity, 'refused');
    if (!answer) return;
    await this.memberships.locked(async () => {
      const checked = { checkedAt: new Date(), nextCheckAt: after(HOUR_MS) };
      if (await this.identities.update(identity, checked)) {
        await this.memberships.follow(userId, answer);
      }
    });
  }

  private async ask(identity: IdentityRow, token: string): Promise<Profile | 'refused'> {
    const tokens = await this.provider.refresh(token);
    if (!tokens) return 'refused';
    // Stored before anything else can fail: the old one may be spent.
    if (tokens.refresh_token) {
      const sealedRefreshToken = this.refreshTokens.seal(identity.userId, tokens.refresh_token);
      await this.identities.update(identity, { sealedRefreshToken });
    }
    return this.provider.profile(identity.subject, tokens);
  }

  /** The token stays: the issuer may only have been mistyped. */
  private async lapse(identity: IdentityRow): Promise<void> {
    const nextCheckAt = after(UNCHECKED_MS, identity.checkedAt.getTime());
    if (nextCheckAt <= new Date()) return this.suspend(identity, 'lapsed');
    const soonest = identity.sealedRefreshToken ? after(RETRY_MS) : nextCheckAt;
    await this.identities.update(identity, { nextCheckAt: soonest });
  }

  private suspend(identity: IdentityRow, suspension: Suspension): Promise<void> {
    return this.memberships.locked(async () => {
      if (await this.identities.update(identity, { nextCheckAt: null })) {
        await this.memberships.suspend(identity.userId, suspension);
      }
    });
  }
}
