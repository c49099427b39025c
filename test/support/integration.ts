import { Belay } from './belay.js';
import type { Env } from './child.js';
import { type Harness, useHarness } from './harness.js';
import { InProcessBelay } from './in-process/in-process-belay.js';
import { AS_SERVICES } from './shapes.js';

export { NO_BUDGETS, OWNER, pairs } from './harness.js';

/** One Belay for all the tests of a file: in this process, unless the tests run as services. */
export const useBelay = (env?: Env): Harness =>
  useHarness(AS_SERVICES ? new Belay() : new InProcessBelay(), env);
