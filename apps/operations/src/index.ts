import type { AddressInfo, Server } from 'node:net';
import { serverOptions, tune } from '#rpc';
import { createService, type Platform, type ServiceApp } from '#service';
import { OperationsModule } from './operations.module.js';
import { OperationsOptions } from './options.js';
import { TracingInterceptor } from './tracing.interceptor.js';

export interface StartedOperations {
  app: ServiceApp;
  /** Where it takes commands. */
  port: number;
}

export async function startOperations(
  platform: Platform,
  options: OperationsOptions = {},
): Promise<StartedOperations> {
  const app = await createService(OperationsModule, platform, [
    { provide: OperationsOptions, useValue: options },
  ]);
  app.useGlobalInterceptors(new TracingInterceptor());
  const rpc = app.connectMicroservice(serverOptions(platform.settings), { inheritAppConfig: true });
  await app.init();
  await app.startAllMicroservices();
  const server = rpc.unwrap<Server>().on('connection', tune);
  return { app, port: (server.address() as AddressInfo).port };
}
