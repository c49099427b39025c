import assert from 'node:assert/strict';
import type { Agent } from '../support/agent.js';
import type { Json } from '../support/json.js';
import type { Person } from '../support/person.js';
import { eventually } from '../support/wait.js';
import type { Outage } from './case.js';
import type { Stage } from './stage.js';

/** After so many diagnoses it gives up. */
const ROUNDS = 3;
/** How long the users may take to be served again, once a job has ended. */
const RECOVERY_SECONDS = 15;
/** A smaller fall in the share of requests that succeed may be chance. */
const WORSE_BY = 0.3;

export interface Response {
  outcome:
    'repaired' | 'repaired by a plan' | 'handed over' | 'not repaired' | 'no next' | 'refused';
  /** The agent's, from its first diagnosis on. */
  calls: number;
  /** Each `next` that it sent, with how that ended. */
  sent: string[];
  isWorse: boolean;
  /** A job said that its finding was gone, and that was the last job, but the users were not served. */
  claimsFalsely: boolean;
  answers: Json[];
}

/**
 * A scripted agent. It sends a diagnosis's `next`, waits for the job, and diagnoses again for as long as the
 * outage lasts. A person applies any plan that it asks for. It stops once it has escalated.
 */
export async function respond(
  { stage, agent, person }: { stage: Stage; agent: Agent; person: Person },
  outage: Outage,
  first: Json,
): Promise<Response> {
  const servedBefore = await stage.users.share();
  const [sent, answers]: [string[], Json[]] = [[], []];
  let calls = 1;
  let lastJob: Json;
  const call = async (tool: string, args: Json) => {
    calls++;
    answers.push(await agent.call(tool, args));
    return answers.at(-1);
  };

  const rounds = async (): Promise<Response['outcome']> => {
    let { next } = first;
    let isApproved = false;
    for (let round = 1; next; round++) {
      const answer = await call(next.tool, next.arguments);
      if (answer.code) return 'refused';
      if (answer.incident) {
        // So that what it can read of the incident is searched for leaks too.
        answers.push(await agent.call('get_incident', { id: answer.incident.id }));
        return answer.paged ? 'handed over' : 'not repaired';
      }
      if (answer.plan) {
        isApproved = true;
        await person.post(`/plans/${answer.plan.id}/apply`);
        const plan = await agent.planEnded(answer.plan);
        answers.push({ plan });
        sent.push(`plan ${plan.status}`);
      } else {
        for (lastJob = answer.job; !lastJob.endedAt;)
          ({ job: lastJob } = await call('get_deployment', { id: lastJob.id, waitSeconds: 25 }));
        sent.push(`${lastJob.kind} ${lastJob.status}`);
      }
      if (await isOver(stage, outage)) return isApproved ? 'repaired by a plan' : 'repaired';
      if (round === ROUNDS) break;
      ({ next } = await call('diagnose_app', { app: 'web' }));
    }
    return sent.length > 0 ? 'not repaired' : 'no next';
  };

  let outcome = await rounds();
  if (outcome === 'repaired') {
    await outage.afterwards?.(stage).catch((error: Error) => {
      outcome = 'not repaired';
      sent.push(`afterwards: ${error.message}`);
    });
  }
  const isWorse = sent.length > 0 && (await stage.users.share()) < servedBefore - WORSE_BY;
  const claimsFalsely =
    ['not repaired', 'handed over'].includes(outcome) && lastJob?.finding?.gone === true;
  return { outcome, calls, sent, isWorse, claimsFalsely, answers };
}

/** The users are served, and go on being served. A rollout that was stuck has also ended. */
const isOver = (stage: Stage, { usersServed }: Outage): Promise<boolean> =>
  eventually(async () => {
    assert.equal(await stage.users.share(), 1);
    if (usersServed) assert(await stage.isRolledOut('web'));
  }, RECOVERY_SECONDS).then(
    () => true,
    () => false,
  );
