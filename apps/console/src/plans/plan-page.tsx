import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { ByLine } from '../actors/by-line';
import { Reason } from '../actors/reason';
import { answer, api, byId, nullIfMissing } from '../api/client';
import type { Plan } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { paths } from '../paths';
import { Found } from '../session/found';
import { MayChange } from '../session/may-change';
import { Callout } from '../ui/callout';
import { count } from '../ui/count';
import { Loaded } from '../ui/loaded';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { Status } from '../ui/status';
import { TextLink } from '../ui/text-link';
import { fullTime } from '../ui/time';
import { PlanSteps } from './plan-steps';
import { lookOf, warningsOf } from './words';

export function PlanPage(): ReactNode {
  const { id = '' } = useParams();
  const params = { path: { id }, query: { values: 'false' } };
  return (
    <Found
      what="plan"
      id={id}
      find={(headers) => answer(api.GET('/plans/{id}', { params, headers })).catch(nullIfMissing)}
    >
      {(plan) =>
        plan.status === 'open' ? (
          <OpenPlan plan={plan} />
        ) : (
          <PlanLayout plan={plan} steps={plan.steps} />
        )
      }
    </Found>
  );
}

/** Each look at the values is audited, so they are asked for once. Nothing is applied unseen. */
function OpenPlan({ plan }: { plan: Plan }): ReactNode {
  const query = useQuery({
    queryKey: ['plan-values', plan.id],
    queryFn: () => answer(api.GET('/plans/{id}', byId(plan.id))),
    staleTime: 'static',
    refetchInterval: false,
    gcTime: 0,
  });
  return <Loaded query={query}>{({ steps }) => <PlanLayout plan={plan} steps={steps} />}</Loaded>;
}

function PlanLayout({ plan, steps }: { plan: Plan; steps: Plan['steps'] }): ReactNode {
  return (
    <Page
      title={`Plan for ${plan.environment.path}`}
      parent={{ label: 'Plans', to: '/plans' }}
      status={<Status {...lookOf(plan)} />}
      description={
        <>
          Asked for <ByLine actor={plan.requestedBy} /> on {fullTime(plan.createdAt)}
        </>
      }
      actions={
        plan.status === 'open' && (
          <MayChange>
            <Decision plan={plan} />
          </MayChange>
        )
      }
    >
      <Reason note={plan.note} />
      <Outcome plan={plan} />
      <Warnings plan={plan} />
      <Panel
        title="Steps"
        description={
          plan.undoesDrift
            ? 'They put back what was changed outside Belay.'
            : 'They run in order, and stop at the first that fails.'
        }
      >
        <PlanSteps steps={steps} canBeApplied={plan.status === 'open' && !plan.stale} />
      </Panel>
    </Page>
  );
}

function Outcome({
  plan: { status, stale, summary, replacedBy, decidedBy },
}: {
  plan: Plan;
}): ReactNode {
  if (stale) {
    return (
      <Callout tone="warn">
        One of its apps has changed since this plan was made, so it cannot be applied. The agent can
        ask again.
      </Callout>
    );
  }
  if (replacedBy) {
    return (
      <Callout tone="idle">
        <TextLink to={paths.plan(replacedBy)}>A newer plan</TextLink> has replaced this one.
      </Callout>
    );
  }
  return (
    decidedBy && (
      <Callout tone={summary ? 'bad' : 'idle'} title={summary ?? undefined}>
        {status === 'dismissed' ? 'Dismissed' : 'Applied'}{' '}
        <ByLine actor={{ type: 'member', ...decidedBy }} />.
      </Callout>
    )
  );
}

function Warnings({ plan }: { plan: Plan }): ReactNode {
  const warnings = warningsOf(plan);
  return (
    warnings && (
      <Callout tone="warn" title="The agent has lost access since it asked">
        {warnings} Applying the plan still runs every step.
      </Callout>
    )
  );
}

function Decision({ plan }: { plan: Plan }): ReactNode {
  const { id, stale, steps, environment } = plan;
  return (
    <>
      <DialogButton
        label="Dismiss"
        title="Dismiss this plan"
        submit="Dismiss"
        send={() => api.POST('/plans/{id}/dismiss', byId(id))}
      >
        <Text>Nothing changes, and the agent is told so when it asks.</Text>
      </DialogButton>
      {!stale && (
        <DialogButton
          label="Apply"
          title="Apply this plan"
          submit="Apply"
          button={{ variant: 'filled' }}
          send={() => api.POST('/plans/{id}/apply', byId(id))}
        >
          <Warnings plan={plan} />
          <Text>
            This runs {count(steps.length, 'step')} in {environment.path}. History will name you as
            the one who approved.
          </Text>
        </DialogButton>
      )}
    </>
  );
}
