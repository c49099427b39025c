import type { RuntimeConfig } from '#contracts';
import type { Runtime } from './runtimes/runtime.js';

/** What whoever starts operations may choose. It can be injected anywhere. */
export class OperationsOptions {
  /** Set where no other replica would take the apps over. The next start resumes them. */
  stopsAppsAtShutdown?: boolean;
  /** These take the place of Belay's own runtimes of the same kinds. */
  runtimes?: Partial<Record<RuntimeConfig['kind'], Runtime>>;
}
