import type { ArgoRollout, Canary, ScaledObject } from '../cluster/items.js';
import { indexBy } from './indexes.js';
import { canaryTargetOf, referenceTo, rolloutTargetOf, scaleTargetOf } from './workload.js';

// Each takes a listing and a workload, such as `deployment/web`, and gives those that point at it.

/** KEDA's, or HorizontalPodAutoscalers. */
export const scalersOf = indexBy<ScaledObject>((each) => [referenceTo(scaleTargetOf(each))]);
export const canariesOf = indexBy<Canary>((each) => [referenceTo(canaryTargetOf(each))]);
export const rolloutsOf = indexBy<ArgoRollout>((each) => [referenceTo(rolloutTargetOf(each))]);
