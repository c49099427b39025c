import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import {
  acknowledgeIncident,
  answerIncident,
  closeIncident,
  IncidentDetail,
  IncidentFilter,
  IncidentReview,
  IncidentTimeline,
  IncidentView,
  listIncidentChanges,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
} from '#contracts';
import { Settings } from '#settings';
import { IncidentRecords, Incidents } from '#store';
import { type Answer, Call, type MemberCall, PathParam, Route } from '../api/route.js';
import { incidentMarkdown } from './markdown.js';
import { awaitIncidents, WaitForIncident } from './standing-by.js';
import { timelineOf } from './timeline.js';

const ListQuery = IncidentFilter.extend({ ...PageQuery.shape, waitSeconds: WaitForIncident });
const NewAnswer = answerIncident.input.omit({ id: true });

@Controller('incidents')
export class IncidentsController {
  constructor(
    private readonly incidents: Incidents,
    private readonly records: IncidentRecords,
    private readonly settings: Settings,
  ) {}

  @Get()
  @Route({ name: 'list_incidents', permission: 'read' }, 'List incidents', pageOf(IncidentView))
  list(
    @Query({ schema: ListQuery }) query: z.infer<typeof ListQuery>,
    @Call() { scope }: MemberCall,
  ): Answer<Page<IncidentView>> {
    return awaitIncidents(this.incidents, scope, query);
  }

  @Get(':id')
  @Route({ name: 'get_incident', permission: 'read' }, 'Get an incident', IncidentDetail)
  get(@PathParam() id: string, @Call() { scope }: MemberCall): Answer<IncidentDetail> {
    return this.incidents.find(scope, id);
  }

  @Get(':id/timeline')
  @Route(
    { name: 'get_incident_timeline', permission: 'read' },
    'Get all that happened in an incident, in order',
    IncidentTimeline,
  )
  async timeline(@PathParam() id: string, @Call() call: MemberCall): Answer<IncidentTimeline> {
    const incident = await this.get(id, call);
    return incident instanceof Refusal ? incident : this.story(incident, call);
  }

  @Get(':id/markdown')
  @Route(
    { name: 'get_incident_markdown', permission: 'read' },
    'Get an incident and its timeline as Markdown',
    IncidentReview,
  )
  async markdown(@PathParam() id: string, @Call() call: MemberCall): Answer<IncidentReview> {
    const incident = await this.get(id, call);
    if (incident instanceof Refusal) return incident;
    const timeline = await this.story(incident, call);
    if (timeline instanceof Refusal) return timeline;
    return { markdown: incidentMarkdown(incident, timeline, this.settings.publicUrl) };
  }

  @Post(':id/acknowledge')
  @Route(acknowledgeIncident, 'Say that you have taken an incident', IncidentDetail)
  acknowledge(@PathParam() id: string, @Call() call: MemberCall): Answer<IncidentDetail> {
    return this.after(call.send(acknowledgeIncident, { id }), id, call);
  }

  @Post(':id/answer')
  @Route(answerIncident, 'Answer the agents that work on an incident', IncidentDetail)
  answer(
    @PathParam() id: string,
    @Body({ schema: NewAnswer }) { text }: z.infer<typeof NewAnswer>,
    @Call() call: MemberCall,
  ): Answer<IncidentDetail> {
    return this.after(call.send(answerIncident, { id, text }), id, call);
  }

  @Post(':id/close')
  @Route(closeIncident, 'Close an incident, and resolve its page', IncidentDetail)
  close(@PathParam() id: string, @Call() call: MemberCall): Answer<IncidentDetail> {
    return this.after(call.send(closeIncident, { id }), id, call);
  }

  private async after(sent: Answer<object>, id: string, call: MemberCall): Answer<IncidentDetail> {
    const done = await sent;
    return done instanceof Refusal ? done : this.get(id, call);
  }

  private async story(incident: IncidentView, call: MemberCall): Answer<IncidentTimeline> {
    const [changes, record] = await Promise.all([
      call.send(listIncidentChanges, { id: incident.id, suspectsOnly: false }),
      this.records.of(call.organizationId, incident),
    ]);
    return changes instanceof Refusal ? changes : timelineOf(incident, record, changes);
  }
}
