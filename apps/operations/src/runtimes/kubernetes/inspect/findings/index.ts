import type { RawFinding } from '#domain';
import { autoscalerAtMax } from './autoscaler.js';
import type { Facts, Rule } from './facts.js';
import {
  deletedConfig,
  evictions,
  failingPods,
  refusedPods,
  stalledRollout,
  stuckPods,
} from './pods.js';
import { closedPorts } from './policies.js';
import { brokenRoutes, lostRoutes } from './routes.js';
import { lostServices, strayServices, widenedServices, wrongPorts } from './services.js';

/** Among findings that are equally certain, this is their order. */
const RULES: Rule[] = [
  failingPods,
  refusedPods,
  evictions,
  deletedConfig,
  stuckPods,
  stalledRollout,
  lostServices,
  strayServices,
  widenedServices,
  wrongPorts,
  closedPorts,
  brokenRoutes,
  lostRoutes,
  autoscalerAtMax,
];

export const findingsIn = (facts: Facts): RawFinding[] => RULES.flatMap((rule) => rule(facts));
