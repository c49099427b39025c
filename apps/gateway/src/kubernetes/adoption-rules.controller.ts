import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import {
  AdoptionRuleChanges,
  AdoptionRuleView,
  createAdoptionRule,
  deleteAdoptionRule,
  hasCaughtUp,
  type Page,
  pageOf,
  PageQuery,
  Refusal,
  updateAdoptionRule,
} from '#contracts';
import { AdoptionRules, adoptionRuleView, Projects } from '#store';
import { type Answer, Call, type MemberCall, PathParam, Route } from '../api/route.js';
import { waitUntil } from '../calls/wait.js';

/** An answer waits so long for the rule's adoptions. Those of a large namespace go on after it. */
const WAIT_SECONDS = 15;

const NewRule = createAdoptionRule.input.omit({ environmentId: true });

@Controller()
export class AdoptionRulesController {
  constructor(
    private readonly rules: AdoptionRules,
    private readonly projects: Projects,
  ) {}

  @Get('adoption-rules')
  @Route(
    { name: 'list_adoption_rules', permission: 'read' },
    'List adoption rules',
    pageOf(AdoptionRuleView),
  )
  list(
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() { organizationId }: MemberCall,
  ): Answer<Page<AdoptionRuleView>> {
    return this.rules.list({ organizationId }, query);
  }

  @Get('environments/:id/adoption-rules')
  @Route(
    { name: 'list_environment_adoption_rules', permission: 'read' },
    "List an environment's adoption rules",
    pageOf(AdoptionRuleView),
  )
  async listOfEnvironment(
    @PathParam() id: string,
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() { scope, organizationId }: MemberCall,
  ): Answer<Page<AdoptionRuleView>> {
    const found = await this.projects.findEnvironment(scope, id);
    return found instanceof Refusal
      ? found
      : this.rules.list({ organizationId, environmentId: found.id }, query);
  }

  @Post('environments/:id/adoption-rules')
  @Route(createAdoptionRule, "Adopt a namespace's workloads, now and later", AdoptionRuleView, {
    status: 201,
  })
  async create(
    @PathParam() environmentId: string,
    @Body({ schema: NewRule }) rule: z.infer<typeof NewRule>,
    @Call() call: MemberCall,
  ): Answer<AdoptionRuleView> {
    return this.caughtUp(await call.send(createAdoptionRule, { ...rule, environmentId }), call);
  }

  @Get('adoption-rules/:id')
  @Route(
    { name: 'get_adoption_rule', permission: 'read' },
    'Get an adoption rule',
    AdoptionRuleView,
  )
  async get(
    @PathParam() id: string,
    @Call() { organizationId }: MemberCall,
  ): Answer<AdoptionRuleView> {
    const rule = await this.rules.find({ id, organizationId });
    return rule instanceof Refusal ? rule : adoptionRuleView(rule);
  }

  @Patch('adoption-rules/:id')
  @Route(updateAdoptionRule, "Change an adoption rule's settings or exceptions", AdoptionRuleView)
  async update(
    @PathParam() id: string,
    @Body({ schema: AdoptionRuleChanges }) changes: AdoptionRuleChanges,
    @Call() call: MemberCall,
  ): Answer<AdoptionRuleView> {
    return this.caughtUp(await call.send(updateAdoptionRule, { ...changes, id }), call);
  }

  @Delete('adoption-rules/:id')
  @Route(deleteAdoptionRule, 'Delete an adoption rule. Its apps stay', undefined, { status: 204 })
  delete(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(deleteAdoptionRule, { id });
  }

  private async caughtUp(
    rule: AdoptionRuleView | Refusal,
    call: MemberCall,
  ): Answer<AdoptionRuleView> {
    return rule instanceof Refusal
      ? rule
      : waitUntil(hasCaughtUp, rule, WAIT_SECONDS, () => this.get(rule.id, call));
  }
}
