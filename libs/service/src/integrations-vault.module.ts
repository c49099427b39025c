import { Module } from '@nestjs/common';
import { Vault } from '#secrets';
import { vaultUnder } from './vault.js';

/** The vault of the gateway and the notifier. It cannot open the secrets of apps. */
@Module({ providers: [vaultUnder('BELAY_INTEGRATIONS_KEY')], exports: [Vault] })
export class IntegrationsVaultModule {}
