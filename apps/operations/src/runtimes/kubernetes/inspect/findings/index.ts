import type { RawFinding } from '#domain';
import { autoscalerAtMax } from './autoscaler.js';
import { lostServices, podlessServices, sharedServices, strayServices } from './endpoints.js';
import type { Facts, Rule } from './facts.js';
import {
  deletedConfig,
  evictions,
  failingPods,
  missingPods,
  stalledRollout,
  stuckPods,
} from './pods.js';
import { closedPorts } from './policies.js';
import { wrongPorts } from './ports.js';
import { brokenRoutes, lostRoutes } from './routes.js';

/** Among findings that are equally certain, this is their order. */
const RULES: Rule[] = [
  failingPods,
  missingPods,
  evictions,
  deletedConfig,
  stuckPods,
  stalledRollout,
  lostServices,
  podlessServices,
  strayServices,
  sharedServices,
  wrongPorts,
  closedPorts,
  brokenRoutes,
  lostRoutes,
  autoscalerAtMax,
];

export const findingsIn = (facts: Facts): RawFinding[] => RULES.flatMap((rule) => rule(facts));
