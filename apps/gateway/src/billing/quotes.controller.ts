import { Body, Controller, Post } from '@nestjs/common';
import { BillingChanges, BillingQuote, Refusal } from '#contracts';
import { quoteBilling } from '#domain';
import { Apps } from '#store';
import { type Answer, Call, type MemberCall, PathParam, Route } from '../api/route.js';

@Controller('apps/:id/billing')
export class QuotesController {
  constructor(private readonly apps: Apps) {}

  @Post('quote')
  @Route(
    { name: 'quote_billing', permission: 'billing' },
    "See what a change of an app's billing would charge. It changes nothing",
    BillingQuote,
  )
  async quote(
    @PathParam() id: string,
    @Body({ schema: BillingChanges }) changes: BillingChanges,
    @Call() { scope }: MemberCall,
  ): Answer<BillingQuote> {
    const found = await this.apps.find(scope, id);
    if (found instanceof Refusal) return found;
    return quoteBilling(found.app, changes, new Date().toISOString());
  }
}
