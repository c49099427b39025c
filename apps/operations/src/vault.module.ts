import { Module } from '@nestjs/common';
import { Vault } from '#secrets';
import { vaultUnder } from '#service';

/** The vault that opens the secrets of apps. No other service has its key. */
@Module({ providers: [vaultUnder('BELAY_ENCRYPTION_KEY')], exports: [Vault] })
export class VaultModule {}
