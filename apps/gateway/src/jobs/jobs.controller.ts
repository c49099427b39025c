import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  ActionAnswer,
  cancelDeployment,
  deployApp,
  FeedJob,
  JobFilter,
  JobView,
  Note,
  NumberedPageQuery,
  type OutputOf,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
  restartApp,
  rollbackApp,
  startApp,
  stopApp,
  ToJob,
  Version,
} from '#contracts';
import { Apps, Jobs } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { waitFor, WaitSeconds } from '../calls/wait.js';

const ACTIONS = {
  deploy: deployApp,
  rollback: rollbackApp,
  restart: restartApp,
  stop: stopApp,
  start: startApp,
};

const Action = z
  .strictObject({
    action: z.enum(['deploy', 'rollback', 'restart', 'stop', 'start']),
    version: Version.optional(),
    toJob: ToJob.optional(),
    hold: z.boolean().optional().describe('With `stop`: no agent can start it again'),
    note: Note.optional(),
  })
  .refine(({ action, hold }) => !hold || action === 'stop', {
    path: ['hold'],
    message: 'Only a stop can hold',
  })
  .refine(({ action, version }) => version === undefined || action === 'deploy', {
    path: ['version'],
    message: 'Only a deploy takes a version',
  })
  .refine(({ action, toJob }) => toJob === undefined || action === 'rollback', {
    path: ['toJob'],
    message: 'Only a rollback returns to a job',
  });

const WaitQuery = z.object({ waitSeconds: WaitSeconds });

@Controller()
export class JobsController {
  constructor(
    private readonly apps: Apps,
    private readonly jobs: Jobs,
  ) {}

  @Post('apps/:id/actions')
  @Route(
    { name: 'act_on_app', permission: 'operate' },
    'Deploy, roll back, restart, stop or start an app',
    ActionAnswer,
    { status: 202, audits: z.object({ action: Action.shape.action }) },
  )
  act(
    @PathParam() app: string,
    @Body({ schema: Action }) { action, hold, ...rest }: z.infer<typeof Action>,
    @Call() call: MemberCall,
  ): Answer<ActionAnswer> {
    return call.send(ACTIONS[action], { app, ...rest, ...(hold && { hold }) });
  }

  @Get('apps/:id/deployments')
  @Route(
    { name: 'list_app_deployments', permission: 'read' },
    "List an app's jobs",
    pageOf(JobView),
  )
  async ofApp(
    @PathParam() id: string,
    @Query({ schema: JobFilter.extend(NumberedPageQuery.shape) }) query: PageQuery & JobFilter,
    @Call() { scope }: MemberCall,
  ): Answer<Page<JobView>> {
    const found = await this.apps.find(scope, id);
    return found instanceof Refusal ? found : this.jobs.ofApp(scope, found.app.id, query);
  }

  @Get('deployments')
  @Route({ name: 'list_deployments', permission: 'read' }, "List all apps' jobs", pageOf(FeedJob))
  all(
    @Query({ schema: JobFilter.extend(PageQuery.shape) }) query: PageQuery & JobFilter,
    @Call() { scope }: MemberCall,
  ): Answer<Page<FeedJob>> {
    return this.jobs.all(scope, query);
  }

  @Get('deployments/:id')
  @Route({ name: 'get_deployment', permission: 'read' }, 'Get a job', JobView)
  async get(
    @PathParam() id: string,
    @Query({ schema: WaitQuery }) { waitSeconds }: z.infer<typeof WaitQuery>,
    @Call() { scope }: MemberCall,
  ): Answer<JobView> {
    const job = await this.jobs.find(scope, id);
    return job instanceof Refusal
      ? job
      : waitFor(job, waitSeconds, () => this.jobs.find(scope, id));
  }

  @Post('deployments/:id/cancel')
  @Route(cancelDeployment, 'Cancel a job, and put back what ran', cancelDeployment.output, {
    status: 202,
  })
  cancel(
    @PathParam() id: string,
    @Call() call: MemberCall,
  ): Answer<OutputOf<typeof cancelDeployment>> {
    return call.send(cancelDeployment, { id });
  }
}
