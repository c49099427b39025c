import type { App } from '../apps/app.js';
import { changeAt } from '../specs/diff.js';
import type { RawDifference } from '../timeline/differences.js';
import type { Explained } from './ranking.js';
import type { History } from './suspects.js';
import { topicOf } from './topics.js';

export function stoppedFinding({ name, state }: App, { changes }: History): Explained {
  const isOfState = (each: RawDifference): boolean => topicOf(each) === 'replicas';
  const change = changes.find(({ differences }) => differences.some(isOfState));
  return {
    cause: 'stopped',
    statement: `${name} is ${state.replace('_', ' ')}, and no instance runs.`,
    suspect: change && { change, differences: change.differences.filter(isOfState) },
  };
}

/** KEDA scales an app to zero while nothing needs it. */
export const isIdling = ({ state, workload }: App): boolean =>
  state === 'stopped' && workload?.facts.owners.replicas?.type === 'keda';

/** An app that was stopped through Belay, or by its bill or its expiry, is as it is meant to be. */
export const isMeantToRun = (app: App): boolean =>
  app.state === 'running' ||
  (app.state === 'stopped' &&
    !isIdling(app) &&
    changeAt(app.externalChanges, 'state') !== undefined);
