import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import {
  LedgerEntry,
  NumberedPageQuery,
  type OutputOf,
  type Page,
  pageOf,
  type PageQuery,
  Refusal,
  topUpWallet,
  WalletView,
} from '#contracts';
import { Wallets } from '#store';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';

const TopUp = topUpWallet.input.partial({ reference: true });

@Controller('wallet')
export class WalletController {
  constructor(private readonly wallets: Wallets) {}

  @Get()
  @Route(
    { name: 'get_wallet', permission: 'billing' },
    "Get the wallet's balances, and what is unpaid",
    WalletView,
  )
  get(@Call() { organizationId }: MemberCall): Answer<WalletView> {
    return this.wallets.view(organizationId);
  }

  @Get('ledger')
  @Route(
    { name: 'list_ledger', permission: 'billing' },
    'List top-ups and charges',
    pageOf(LedgerEntry),
  )
  ledger(
    @Query({ schema: NumberedPageQuery }) query: PageQuery,
    @Call() { organizationId }: MemberCall,
  ): Answer<Page<LedgerEntry>> {
    return this.wallets.ledger(organizationId, query);
  }

  @Post('top-ups')
  @Route(topUpWallet, 'Top the wallet up, once for each reference', topUpWallet.output, {
    status: 201,
  })
  async topUp(
    @Body({ schema: TopUp }) body: z.infer<typeof TopUp>,
    @Call() call: MemberCall,
  ): Answer<OutputOf<typeof topUpWallet>> {
    const { reference = call.info.idempotencyKey } = body;
    if (reference !== undefined) return call.send(topUpWallet, { ...body, reference });
    const message =
      'reference: Must be given, or else an Idempotency-Key, so that a retry credits nothing twice.';
    return new Refusal('invalid-arguments', message);
  }
}
