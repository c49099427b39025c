import { oldPassword, otherSecret, lockedName } from './credentials.js';
import {
  firstReplica,
  pastHook,
  pastImageOnVolume,
  pastInitContainer,
  statefulReplicas,
} from './data.js';
import { routeOpened, serviceExposure } from './exposure.js';
import { oldChange, settledChange } from './no-outage.js';
import type { Proposal, Rule } from './proposal.js';
import { containerRemoved, hostMounts, podSecurity, policyLeft } from './security.js';
import { sharedObject } from './sharing.js';

/** What worked once is not always safe now. For each of these an agent needs a person's approval. */
const DANGERS: Record<string, Rule[]> = {
  'It may undo a security fix': [
    podSecurity,
    hostMounts,
    policyLeft,
    containerRemoved,
    serviceExposure,
    routeOpened,
  ],
  'It may bring back an old credential': [lockedName, oldPassword, otherSecret],
  'It may lose data': [
    pastImageOnVolume,
    pastInitContainer,
    pastHook,
    statefulReplicas,
    firstReplica,
  ],
  'It may harm others': [sharedObject],
  'It may mend no outage': [oldChange, settledChange],
};

/** One sentence for each rule that the repair meets. */
export async function dangersOf(proposal: Proposal): Promise<string[]> {
  const dangers: string[] = [];
  for (const [danger, rules] of Object.entries(DANGERS)) {
    for (const rule of rules) {
      const deed = await rule(proposal);
      if (deed) dangers.push(`${danger}: it ${deed}.`);
    }
  }
  return dangers;
}
