import type { Change, RuntimeConfig, Spec, Timing, Variable, VariableChanges } from '#contracts';
import type { App } from '../apps/app.js';
import { fieldOf } from './diff.js';

const ENV = 'env/';

/** What the record says that the app runs. */
export const specOf = ({ state, release, runtime, env, workload }: App): Spec => ({
  state,
  release: release ?? undefined,
  process: processOf(runtime),
  ...envValues(env.variables),
  'workload/uid': workload?.facts.uid,
  'workload/template': workload?.facts.template,
});

function processOf(runtime: RuntimeConfig): Spec['process'] {
  if (runtime.kind !== 'process') return undefined;
  const {
    settleSeconds: _settle,
    deadlineSeconds: _deadline,
    provenSeconds: _proven,
    watchSeconds: _watch,
    ...process
  } = runtime;
  return process;
}

export function timingOf(runtime: Timing): Timing {
  const { settleSeconds, deadlineSeconds, provenSeconds, watchSeconds } = runtime;
  return { settleSeconds, deadlineSeconds, provenSeconds, watchSeconds };
}

/** From variables by name to their paths in a spec. */
export const envValues = (variables: VariableChanges): Spec =>
  Object.fromEntries(
    Object.entries(variables).map(([name, variable]) => [ENV + name, variable ?? undefined]),
  );

/** What the changes make of variables, by name. */
export const variablesOf = (changes: Change[]): VariableChanges =>
  Object.fromEntries(
    changes
      .filter(isEnvChange)
      .map(({ path, to }): [string, Variable | null] => [path.slice(ENV.length), to ?? null]),
  );

export const namesIn = (changes: Change[]): string[] => Object.keys(variablesOf(changes));

const isEnvChange = (change: Change): change is Change<`env/${string}`> =>
  fieldOf(change) === 'env';
