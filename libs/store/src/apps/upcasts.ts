import {
  type JobWitnessed,
  PROVEN_SECONDS,
  type Release,
  type RuntimeConfig,
  SETTLE_SECONDS,
  UNPROBED_SETTLE_SECONDS,
  type VariableChanges,
} from '#contracts';
import { type App, diff, envValues, specOf } from '#domain';
import type { StreamKind } from '../events/stream.js';

type WitnessedV1 = Omit<JobWitnessed, 'changes'> & {
  /** What it changed, as that was before. */
  was?: { state?: 'running' | 'stopped'; release?: Release; variables: VariableChanges };
};

/** Version 1 held only the old values. The events before it have put the new ones into the app. */
function withChanges({ was, ...event }: WitnessedV1, app: App): JobWitnessed {
  if (!was) return { ...event, changes: [] };
  const now = specOf(app);
  const { state = now.state, release = now.release, variables } = was;
  return { ...event, changes: diff({ ...now, state, release, ...envValues(variables) }, now) };
}

/** Version 1 had no `provenSeconds`. */
const withProvenSeconds = (event: { runtime?: object }): object =>
  event.runtime
    ? { ...event, runtime: { ...event.runtime, provenSeconds: PROVEN_SECONDS } }
    : event;

/** Version 2 did not watch checks, and does not say whether its `settleSeconds` was chosen: the default counts as not. */
function withWatching({ runtime, ...event }: { runtime?: RuntimeConfig }): object {
  if (!runtime) return event;
  const { kind, settleSeconds } = runtime;
  const unprobed = kind === 'kubernetes' && {
    unprobedSettleSeconds:
      settleSeconds === SETTLE_SECONDS ? UNPROBED_SETTLE_SECONDS : settleSeconds,
  };
  return { ...event, runtime: { ...runtime, ...unprobed, watchSeconds: 0 } };
}

const OF_RUNTIME = [{ toNext: withProvenSeconds }, { toNext: withWatching }];

/** Version 1 knew nothing of ConfigMaps. The next reading of the workload fills this in. */
const withConfigured = (event: { facts: object }): object => ({
  ...event,
  facts: { ...event.facts, configured: {} },
});

export const APP_UPCASTS: StreamKind<App, JobWitnessed>['upcasts'] = {
  'app.created': OF_RUNTIME,
  'app.updated': OF_RUNTIME,
  'job.turned-back': OF_RUNTIME,
  'job.witnessed': [{ toNext: withChanges }],
  'workload.seen': [{ toNext: withConfigured }],
};
