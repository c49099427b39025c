import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { getAppLogs, getDeploymentLogs, LogsAnswer } from '#contracts';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const AppLogsQuery = getAppLogs.input
  .omit({ app: true })
  .extend({ previous: z.stringbool().optional() });
const JobLogsQuery = getDeploymentLogs.input.omit({ id: true });

@Controller()
export class LogsController {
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
}
