import { advancePlan } from '#contracts';
import { RESYNC_MS } from '#queue';
import { Plans } from '#store';
import { sweeping } from '../execution/sweep.js';
import { Drafts } from './drafts.js';
import { PlanCommands } from './plan-commands.js';
import { PlanEndings } from './plan-endings.js';
import { PlanRequests } from './plan-requests.js';
import { Proposals } from './proposals.js';

export const PLANNING = [
  Drafts,
  PlanCommands,
  PlanEndings,
  PlanRequests,
  Proposals,
  sweeping(Plans, advancePlan, { wokenBy: ['plans', 'apps'], busyMs: 250, idleMs: RESYNC_MS }),
];
