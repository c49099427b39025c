import { Controller, Get, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import {
  applyPlan,
  dismissPlan,
  type Page,
  pageOf,
  PageQuery,
  PlanStatus,
  PlanView,
  Refusal,
  revealPlan,
} from '#contracts';
import { may } from '#domain';
import { Plans } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const ListQuery = PageQuery.extend({ status: PlanStatus.optional() });
const GetQuery = z.object({
  values: z
    .stringbool()
    .default(true)
    .describe('With the proposed values, for those who may apply it'),
});

const setsValues = ({ steps }: PlanView): boolean =>
  steps.some(({ changes: { env } }) => env && env.added.length + env.changed.length > 0);

@Controller('plans')
export class PlansController {
  constructor(private readonly plans: Plans) {}

  @Get()
  @Route({ name: 'list_plans', permission: 'read' }, 'List plans', pageOf(PlanView))
  list(
    @Query({ schema: ListQuery }) query: z.infer<typeof ListQuery>,
    @Call() { scope }: MemberCall,
  ): Answer<Page<PlanView>> {
    return this.plans.list(scope, query);
  }

  @Get(':id')
  @Route(
    { name: 'get_plan', permission: 'read' },
    'Get a plan. Seeing the values that an open one proposes goes on the record',
    PlanView,
  )
  async get(
    @PathParam() id: string,
    @Query({ schema: GetQuery }) query: z.infer<typeof GetQuery>,
    @Call() call: MemberCall,
  ): Answer<PlanView> {
    const plan = await this.plans.find(call.scope, id);
    if (plan instanceof Refusal || plan.status !== 'open' || !setsValues(plan)) return plan;
    if (!query.values || !may(call.principal, revealPlan.permission)) return plan;

    const revealed = await call.send(revealPlan, { id });
    if (revealed instanceof Refusal) return revealed;
    const steps = plan.steps.map((step, index) => ({ ...step, values: revealed.values[index] }));
    return { ...plan, steps };
  }

  @Post(':id/apply')
  @Route(applyPlan, 'Apply a plan: its steps run in order', PlanView, { status: 202 })
  async apply(@PathParam() id: string, @Call() call: MemberCall): Answer<PlanView> {
    const applied = await call.send(applyPlan, { id });
    return applied instanceof Refusal ? applied : this.plans.find(call.scope, id);
  }

  @Post(':id/dismiss')
  @Route(dismissPlan, 'Dismiss a plan', PlanView)
  async dismiss(@PathParam() id: string, @Call() call: MemberCall): Answer<PlanView> {
    const dismissed = await call.send(dismissPlan, { id });
    return dismissed instanceof Refusal ? dismissed : this.plans.find(call.scope, id);
  }
}
