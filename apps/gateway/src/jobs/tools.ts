import { z } from 'zod';
import {
  ActionInput,
  AppRef,
  Id,
  type JobView,
  NumberedPageQuery,
  Refusal,
  restartApp,
  startApp,
  stopApp,
} from '#contracts';
import { isOpen, stepOf } from '#domain';
import { waitFor, WaitSeconds } from '../calls/wait.js';
import { accepted, listed, sentences } from '../tools/answers.js';
import { aJob, anApp } from '../tools/targets.js';
import { type Tool, tool } from '../tools/tool.js';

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

type ActionWords = Pick<Tool, 'title' | 'description' | 'write'> & { accepted: string };

const action = (
  operation: typeof restartApp | typeof stopApp,
  { accepted: words, ...rest }: ActionWords,
): Tool =>
  tool({
    ...rest,
    name: operation.name,
    toolset: 'apps',
    permission: operation.permission,
    input: ActionInput,
    target: anApp,
    run: async ({ note }, { app }, { call }) =>
      accepted(await call.send(operation, { app: app.id, note }), words),
  });

export const jobTools = [
  action(restartApp, {
    title: 'Restart an app',
    description:
      'Restarts a running app. Answers at once with a job: follow it with get_deployment. Counts as one change. Sent again within two minutes, it runs only once.',
    write: { destructive: true, idempotent: false },
    accepted: 'The restart is accepted.',
  }),
  action(stopApp, {
    title: 'Stop an app',
    description:
      'Stops an app: it serves nothing until start_app. Answers at once with a job: follow it with get_deployment. Counts as one change.',
    write: { destructive: true, idempotent: true },
    accepted: 'The stop is accepted.',
  }),
  action(startApp, {
    title: 'Start an app',
    description:
      'Starts a stopped app, with any env changes made meanwhile. Answers at once with a job: follow it with get_deployment. Counts as one change.',
    write: { destructive: false, idempotent: true },
    accepted: 'The start is accepted.',
  }),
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
];
