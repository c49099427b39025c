import { z } from 'zod';
import { AppRef, cancelDeployment, Id, type JobView, NumberedPageQuery, Refusal } from '#contracts';
import { isOpen, sentences, stepOf } from '#domain';
import { waitFor, WaitSeconds } from '../calls/wait.js';
import { accepted, listed } from '../tools/answers.js';
import { aJob, anApp } from '../tools/targets.js';
import { tool } from '../tools/tool.js';
import { actionTools } from './action-tools.js';

export function describeJob(job: JobView, article: string): string {
  const name = `${article} ${job.kind} job`;
  if (job.actor.type === 'external')
    return `${article} ${job.kind} was not Belay's, which has not judged it. ${job.summary}`;
  if (isOpen(job)) return `${name} has not ended: it is at the step "${stepOf(job)}".`;
  return sentences(
    job.status === 'succeeded'
      ? `${name} succeeded.`
      : `${name} did NOT succeed: its status is ${job.status}.`,
    job.summary,
    job.cause && 'get_deployment_logs has its output.',
  );
}

export const jobTools = [
  tool({
    name: 'list_deployments',
    title: 'List deployments',
    description:
      "Lists an app's history of jobs (restarts, stops, starts, env changes, deploys): who asked, and how each ended.",
    toolset: 'deployments',
    permission: 'read',
    input: z.strictObject({
      app: AppRef,
      ...NumberedPageQuery.shape,
      limit: NumberedPageQuery.shape.limit.unwrap().default(10),
    }),
    target: anApp,
    async run(query, { app }, { jobs, call }) {
      return listed(
        await jobs.ofApp(call.scope, app.id, query),
        'job',
        'The app has no jobs here.',
      );
    },
  }),
  tool({
    name: 'get_deployment',
    title: 'Get a deployment',
    description:
      'Shows a job: queued, running, succeeded, failed, reverted (it broke the app and was undone) or cancelled. Use waitSeconds rather than calling in a loop.',
    toolset: 'deployments',
    permission: 'read',
    input: z.strictObject({ id: Id.describe("The job's id"), waitSeconds: WaitSeconds }),
    target: aJob,
    async run({ waitSeconds }, found, { jobs, call }) {
      const job = await waitFor(found, waitSeconds, () => jobs.find(call.scope, found.id));
      if (job instanceof Refusal) return job;
      return {
        message: sentences(describeJob(job, 'The'), isOpen(job) && 'Call again with waitSeconds.'),
        job,
      };
    },
  }),
  ...actionTools,
  tool({
    name: cancelDeployment.name,
    title: 'Cancel a deployment',
    description:
      "Ends one of this connection's own jobs that is queued or under way, and puts back what ran. Counts as one change.",
    toolset: 'deployments',
    permission: cancelDeployment.permission,
    write: { destructive: true, idempotent: true },
    input: cancelDeployment.input,
    target: aJob,
    run: async (args, _job, { call }) =>
      accepted(await call.send(cancelDeployment, args), ({ job }) =>
        job.status === 'cancelled' ? 'The job is cancelled.' : 'The job is putting back what ran.',
      ),
  }),
];
