import { Module } from '@nestjs/common';
import { QuotesController } from './quotes.controller.js';
import { WalletController } from './wallet.controller.js';

@Module({ controllers: [QuotesController, WalletController] })
export class BillingModule {}
