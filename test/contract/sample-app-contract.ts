import type { Harness } from '../support/harness.js';
import { runtimeContract } from './runtime-contract.js';

/** The contract, for a runtime that runs the harness's own sample app. */
export function sampleAppContract(belay: Harness) {
  runtimeContract(belay, async (env) => {
    const app = await belay.addApp({ env });
    return {
      id: app.id,
      ask: () => app.ask(),
      configure: (runtime) =>
        belay.owner.patch(`/apps/${app.id}`, { runtime: { ...app.runtime, ...runtime } }),
    };
  });
}
