import { Controller, Get, Query } from '@nestjs/common';
import { type InputOf, listClusters, listWorkloads, type OutputOf } from '#contracts';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';

@Controller()
export class WorkloadsController {
  @Get('clusters')
  @Route(listClusters, 'List the clusters that Belay can reach', listClusters.output)
  clusters(@Call() call: MemberCall): Answer<OutputOf<typeof listClusters>> {
    return call.send(listClusters, {});
  }

  @Get('workloads')
  @Route(listWorkloads, "List a namespace's workloads", listWorkloads.output)
  workloads(
    @Query({ schema: listWorkloads.input }) query: InputOf<typeof listWorkloads>,
    @Call() call: MemberCall,
  ): Answer<OutputOf<typeof listWorkloads>> {
    return call.send(listWorkloads, query);
  }
}
