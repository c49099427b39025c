import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { Diagnosis, getAppLogs, getDeploymentLogs, LogsAnswer, Refusal } from '#contracts';
import { Apps } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { Diagnoses } from './diagnoses.js';

const AppLogsQuery = getAppLogs.input
  .omit({ app: true })
  .extend({ previous: z.stringbool().optional() });
const JobLogsQuery = getDeploymentLogs.input.omit({ id: true });

@Controller()
export class LogsController {
  constructor(
    private readonly apps: Apps,
    private readonly diagnoses: Diagnoses,
  ) {}

  @Get('apps/:id/logs')
  @Route(getAppLogs, "Read an app's logs, masked", LogsAnswer)
  ofApp(
    @PathParam() app: string,
    @Query({ schema: AppLogsQuery }) query: z.infer<typeof AppLogsQuery>,
    @Call() call: MemberCall,
  ): Answer<LogsAnswer> {
    return call.send(getAppLogs, { ...query, app });
  }

  @Get('deployments/:id/logs')
  @Route(getDeploymentLogs, "Read a job's logs, masked", LogsAnswer)
  ofJob(
    @PathParam() id: string,
    @Query({ schema: JobLogsQuery }) query: z.infer<typeof JobLogsQuery>,
    @Call() call: MemberCall,
  ): Answer<LogsAnswer> {
    return call.send(getDeploymentLogs, { ...query, id });
  }

  @Get('apps/:id/diagnosis')
  @Route(
    { name: 'diagnose_app', permission: 'read' },
    'Find out why an app is not healthy',
    Diagnosis,
  )
  async diagnose(@PathParam() id: string, @Call() call: MemberCall): Answer<Diagnosis> {
    const found = await this.apps.find(call.scope, id);
    return found instanceof Refusal ? found : this.diagnoses.of(found, call);
  }
}
