import { Controller, Get, Query } from '@nestjs/common';
import { type InputOf, listClusters, listWorkloads, type OutputOf, Refusal } from '#contracts';
import { type Answer, Call, type MemberCall, Route } from '../api/route.js';
import { pageWithin, WholeListQuery } from '../calls/whole-lists.js';

const WorkloadsQuery = listWorkloads.input.extend(WholeListQuery.shape);

@Controller()
export class WorkloadsController {
  @Get('clusters')
  @Route(listClusters, 'List the clusters that Belay can reach', listClusters.output)
  async clusters(
    @Query({ schema: WholeListQuery }) query: WholeListQuery,
    @Call() call: MemberCall,
  ): Answer<OutputOf<typeof listClusters>> {
    const all = await call.send(listClusters, {});
    return all instanceof Refusal ? all : pageWithin(all.items, query);
  }

  @Get('workloads')
  @Route(listWorkloads, "List a namespace's workloads", listWorkloads.output)
  async workloads(
    @Query({ schema: WorkloadsQuery })
    { limit, cursor, ...place }: InputOf<typeof listWorkloads> & WholeListQuery,
    @Call() call: MemberCall,
  ): Answer<OutputOf<typeof listWorkloads>> {
    const all = await call.send(listWorkloads, place);
    return all instanceof Refusal ? all : { ...all, ...pageWithin(all.items, { limit, cursor }) };
  }
}
