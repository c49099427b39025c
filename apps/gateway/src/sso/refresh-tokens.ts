import { Injectable } from '@nestjs/common';
import { Vault } from '#secrets';

const placeOf = (userId: string): string[] => ['sso-refresh-token', userId];

/** A member's refresh token is stored sealed, and opens only as theirs. */
@Injectable()
export class RefreshTokens {
  constructor(private readonly vault: Vault) {}

  seal(userId: string, token: string): string {
    return this.vault.seal(token, placeOf(userId));
  }

  open(userId: string, sealed: string): string {
    return this.vault.open(sealed, placeOf(userId));
  }
}
