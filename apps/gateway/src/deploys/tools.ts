import { cancelDeployment, deployApp, rollbackApp } from '#contracts';
import { accepted } from '../tools/answers.js';
import { aJob, anApp } from '../tools/targets.js';
import { tool } from '../tools/tool.js';

export const deployTools = [
  tool({
    name: deployApp.name,
    title: 'Deploy a version',
    description:
      "Deploys a version from the app's own image repository or git repository, in a job that is reverted if it breaks a healthy app. Follow it with get_deployment. Counts as one change.",
    toolset: 'deployments',
    permission: deployApp.permission,
    write: { destructive: true, idempotent: false },
    input: deployApp.input,
    target: anApp,
    run: async (args, { app }, { call }) =>
      accepted(await call.send(deployApp, { ...args, app: app.id }), 'The deploy is accepted.'),
  }),
  tool({
    name: rollbackApp.name,
    title: 'Roll an app back',
    description:
      'Returns to an earlier version that ran well: by default the one before this. Env vars stay as they are. Follow the job with get_deployment. Counts as one change.',
    toolset: 'deployments',
    permission: rollbackApp.permission,
    write: { destructive: true, idempotent: false },
    input: rollbackApp.input,
    target: anApp,
    run: async (args, { app }, { call }) =>
      accepted(await call.send(rollbackApp, { ...args, app: app.id }), 'The rollback is accepted.'),
  }),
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
