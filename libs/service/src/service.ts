import 'reflect-metadata';
import { type DynamicModule, Module, type Provider, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { Redis } from 'ioredis';
import { Queues } from '#queue';
import { Settings } from '#settings';
import { AuditLog, Database, StoreModule } from '#store';
import { Log, Metrics, serveHealth } from '#telemetry';

/** What a service is wired to. This is all that the two shapes differ in. */
export interface Platform {
  settings: Settings;
  log: Log;
  metrics: Metrics;
  database: Database;
  queues: Queues;
  redis?: Redis;
}

export type ServiceApp = NestFastifyApplication;

export const MAX_BODY_BYTES = 1_048_576;

/** The injection token of the platform's Redis client, which is undefined if there is no Redis. */
export const REDIS = Symbol('redis');

@Module({})
class RootModule {}

/** A Nest application that can inject the platform, the stores and `ownProviders` anywhere. It is not yet started. */
export async function createService(
  module: Type,
  { settings, log, metrics, database, queues, redis }: Platform,
  ownProviders: Provider[] = [],
): Promise<ServiceApp> {
  const shared = [
    { provide: Settings, useValue: settings },
    { provide: Log, useValue: log },
    { provide: Metrics, useValue: metrics },
    { provide: Database, useValue: database },
    { provide: Queues, useValue: queues },
    { provide: REDIS, useValue: redis },
    ...ownProviders,
  ];
  const root: DynamicModule = {
    module: RootModule,
    global: true,
    imports: [StoreModule, module],
    providers: shared,
    exports: shared,
  };
  const proxies = settings.env.BELAY_TRUSTED_PROXIES;
  const http = new FastifyAdapter({
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: 60_000,
    routerOptions: { maxParamLength: 600 },
    trustProxy: proxies.length > 0 && proxies,
  });
  const app = await NestFactory.create<ServiceApp>(root, http, {
    logger: log.forNest(),
    abortOnError: false,
    bodyParser: false,
  });
  serveHealth(http.getInstance(), () => app.get(AuditLog).probe.run());
  return app;
}
