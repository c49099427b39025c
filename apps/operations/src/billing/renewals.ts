import { Injectable } from '@nestjs/common';
import { nextSettlement } from '#domain';
import { type Owned, Wallets } from '#store';

/** Keeps a pass, and so a shutdown, short. */
const PER_PASS = 100;

/** Finds the apps that billing must act on. */
@Injectable()
export class Renewals {
  constructor(private readonly wallets: Wallets) {}

  async due(): Promise<Owned[]> {
    const at = new Date().toISOString();
    // A trial run, so that an app that stays unpaid costs no transaction.
    return (await this.wallets.appsToBill(at))
      .filter(({ app, balances }) => nextSettlement(app, balances, { at, jobId: '' }))
      .slice(0, PER_PASS)
      .map(({ app }) => app);
  }
}
