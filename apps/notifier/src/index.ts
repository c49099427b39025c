import { createService, type Platform, type ServiceApp } from '#service';
import { NotifierModule } from './notifier.module.js';

export async function startNotifier(platform: Platform): Promise<ServiceApp> {
  return (await createService(NotifierModule, platform)).init();
}
