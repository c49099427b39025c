import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { Reason } from '../actors/reason';
import { api } from '../api/client';
import { usePages } from '../api/pages';
import type { Plan } from '../api/types';
import { paths } from '../paths';
import { count } from '../ui/count';
import { Empty } from '../ui/empty';
import { ChoiceFilter, Filters, useChoice } from '../ui/filters';
import { Page } from '../ui/page';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { LinkRow } from '../ui/rows';
import { Status } from '../ui/status';
import { Ago } from '../ui/time';
import { lookOf, PLAN_STATUSES, warningsOf } from './words';

export function PlansPage(): ReactNode {
  const status = useChoice('status', PLAN_STATUSES);
  const pages = usePages(['plans', status], (cursor) =>
    api.GET('/plans', { params: { query: { status, cursor } } }),
  );
  const empty = (
    <Empty icon={ClipboardCheck} title={status ? 'No plan matches' : 'No plans yet'}>
      In a protected environment an agent proposes its changes, and a person applies them here.
    </Empty>
  );
  return (
    <Page title="Plans" description="What agents propose, for a person to apply.">
      <Filters>
        <ChoiceFilter name="status" label="Status" any="Any status" options={PLAN_STATUSES} />
      </Filters>
      <Panel>
        <Paged pages={pages} empty={empty}>
          {(plans) => plans.map((plan) => <PlanRow key={plan.id} plan={plan} />)}
        </Paged>
      </Panel>
    </Page>
  );
}

export function PlanRow({ plan }: { plan: Plan }): ReactNode {
  return (
    <LinkRow
      to={paths.plan(plan.id)}
      title={`Plan for ${plan.environment.path}`}
      detail={
        <>
          {count(plan.steps.length, 'step')}, asked for <ByLine actor={plan.requestedBy} />
          {warningsOf(plan) && `. ${warningsOf(plan)}`}
          <Reason note={plan.note} />
        </>
      }
      facts={
        <>
          <Status {...lookOf(plan)} />
          <Ago time={plan.createdAt} />
        </>
      }
    />
  );
}
