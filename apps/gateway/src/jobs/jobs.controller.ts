import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  Action,
  ACTION_OPERATIONS,
  ActionOptions,
  ActionOutcome,
  ACTIONS,
  cancelDeployment,
  FeedJob,
  getRollback,
  JobFilter,
  JobView,
  Note,
  NumberedPageQuery,
  OPTION_WORDS,
  type OutputOf,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
} from '#contracts';
import { Apps, Jobs } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { waitFor, WaitSeconds } from '../calls/wait.js';

const ActionBody = z
  .strictObject({ action: Action, ...ActionOptions.shape, note: Note.optional() })
  .superRefine((body, context) => {
    for (const option of ActionOptions.keyof().options) {
      // A form sends an unticked box as false.
      const isGiven = body[option] !== undefined && body[option] !== false;
      const { takes, requires = [] } = ACTIONS[body.action];
      if (!isGiven && requires.includes(option)) {
        context.addIssue({
          code: 'custom',
          path: [option],
          message: `The action ${body.action} needs it`,
        });
      }
      if (!isGiven || takes.includes(option)) continue;
      context.addIssue({ code: 'custom', path: [option], message: OPTION_WORDS[option].misplaced });
    }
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
    'Deploy, roll back, restart, stop, start, restore, scale or resize an app',
    ActionOutcome,
    { status: 202, audits: z.object({ action: Action }) },
  )
  act(
    @PathParam() app: string,
    @Body({ schema: ActionBody }) { action, hold, dryRun, ...rest }: z.infer<typeof ActionBody>,
    @Call() call: MemberCall,
  ): Answer<ActionOutcome> {
    return call.send(ACTION_OPERATIONS[action], {
      app,
      ...rest,
      ...(hold && { hold }),
      ...(dryRun && { dryRun }),
    });
  }

  @Get('apps/:id/rollback')
  @Route(getRollback, 'Get the version that a rollback would return to', getRollback.output)
  rollback(
    @PathParam() app: string,
    @Call() call: MemberCall,
  ): Answer<OutputOf<typeof getRollback>> {
    return call.send(getRollback, { app });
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
