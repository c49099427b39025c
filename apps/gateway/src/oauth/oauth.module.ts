import { Module } from '@nestjs/common';
import { IntegrationsVaultModule } from '#service';
import { LimitersModule } from '../calls/limiters.module.js';
import { ConsentsController } from './consents.controller.js';
import { OAuthEndpoints } from './endpoints.js';
import { authorizationServer } from './provider.js';

@Module({
  imports: [LimitersModule, IntegrationsVaultModule],
  controllers: [ConsentsController],
  providers: [authorizationServer, OAuthEndpoints],
})
export class OAuthModule {}
