import { Injectable } from '@nestjs/common';
import { type InputOf, Refusal, settleBilling, topUpWallet, type WalletEvent } from '#contracts';
import { decideTopUp, nextSettlement, type Wallet, walletIdOf } from '#domain';
import { Database, ledgerEntry, newId, type Stream, WALLETS, Wallets } from '#store';
import type { Execution } from '../execution/execution.js';
import { type Answer, Command } from '../execution/handlers.js';

@Injectable()
export class BillingCommands {
  constructor(
    private readonly database: Database,
    private readonly wallets: Wallets,
  ) {}

  @Command(topUpWallet)
  async topUp(
    topUp: InputOf<typeof topUpWallet>,
    execution: Execution,
  ): Answer<typeof topUpWallet> {
    const wallet = await this.lockWallet(execution);
    const earlier = await this.wallets.topUpWith(execution.organizationId, topUp.reference);
    const billedIn = await this.wallets.currencies(execution.organizationId);
    const events = decideTopUp(wallet.state, topUp, earlier, billedIn);
    if (events instanceof Refusal) return events;
    execution.append(wallet, events);

    const entry = earlier ?? wallet.pending.map(ledgerEntry).at(-1);
    if (!entry) throw new Error('A top-up made no entry');
    return { ...entry, repeat: earlier !== undefined };
  }

  /** What is due is read under both locks, so a second replica finds nothing left to do. */
  @Command(settleBilling)
  async settle(
    { id }: InputOf<typeof settleBilling>,
    execution: Execution,
  ): Answer<typeof settleBilling> {
    const wallet = await this.lockWallet(execution);
    const locked = await execution.lockApp(id);
    if (locked instanceof Refusal) return locked;
    const { stream: app } = locked;
    for (;;) {
      const occasion = { at: execution.asked.at, jobId: newId('job') };
      const settlement = nextSettlement(app.state, wallet.state.balances, occasion);
      if (!settlement) return {};
      execution.append(wallet, settlement.wallet);
      execution.append(app, settlement.app);
    }
  }

  /** A wallet is opened by its first use, before which it has no row to lock. */
  private async lockWallet(execution: Execution): Promise<Stream<Wallet, WalletEvent>> {
    const { organizationId } = execution;
    const id = walletIdOf(organizationId);
    await this.database.lock(id);
    const stored = await execution.lock(WALLETS, id);
    if (stored) return stored;
    const opened = execution.open(WALLETS, id);
    execution.append(opened, [{ type: 'wallet.opened', organizationId }]);
    return opened;
  }
}
