import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { agentName } from '../actors/by-line';
import {
  awaitsLift,
  CONNECTION_STATUSES,
  freezeCause,
  useConnections,
} from '../agents/connections';
import { answer, api } from '../api/client';
import type { App, Channel, Connection, Incident, ListedApp, Page, Plan } from '../api/types';
import { AppStatus } from '../apps/app-status';
import { LapsedRow } from '../billing/lapsed-row';
import { allChannels } from '../channels/channels';
import { causeLabel } from '../diagnosis/finding';
import { useTroubled } from '../diagnosis/use-troubled';
import { IncidentRow } from '../incidents/incidents';
import { useOverrides } from '../overrides/overrides';
import { paths } from '../paths';
import { PlanRow } from '../plans/plans-page';
import { Callout } from '../ui/callout';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { LinkRow, Rows } from '../ui/rows';
import { Status } from '../ui/status';
import { useUnmatchedLine } from './unmatched';

const SHOWN = 5;

const openIncidents = (escalated: 'true' | 'false'): Promise<Page<Incident>> =>
  answer(api.GET('/incidents', { params: { query: { status: 'open', escalated, limit: SHOWN } } }));

const appsThatAre = (state: App['state']): Promise<Page<App>> =>
  answer(api.GET('/apps', { params: { query: { state, limit: SHOWN } } }));

async function findNeeds(): Promise<{
  escalated: Page<Incident>;
  plans: Page<Plan>;
  incidents: Page<Incident>;
  apps: Page<App>;
  unpaid: Page<App>;
  expired: Page<App>;
  channels: Channel[];
}> {
  const [escalated, plans, incidents, apps, unpaid, expired, channels] = await Promise.all([
    // Asked for apart, so that a storm of other incidents cannot hide them.
    openIncidents('true'),
    answer(api.GET('/plans', { params: { query: { status: 'open', limit: SHOWN } } })),
    openIncidents('false'),
    answer(api.GET('/apps', { params: { query: { unwell: 'true', limit: SHOWN } } })),
    appsThatAre('unpaid'),
    appsThatAre('expired'),
    allChannels(),
  ]);
  return { escalated, plans, incidents, apps, unpaid, expired, channels };
}

/** What needs a person first. It says that nothing does only when it knows. */
export function Attention(): ReactNode {
  const connections = useConnections();
  const needs = useQuery({ queryKey: ['needs'], queryFn: findNeeds });
  const troubled = useTroubled(SHOWN);
  return (
    <Loaded query={connections}>
      {(all) => (
        <Loaded query={needs}>
          {(found) => <Needs frozen={all.filter(awaitsLift)} troubled={troubled} {...found} />}
        </Loaded>
      )}
    </Loaded>
  );
}

function Needs({
  escalated,
  frozen,
  plans,
  incidents,
  apps,
  unpaid,
  expired,
  channels,
  troubled,
}: { frozen: Connection[]; troubled: ListedApp[] } & Awaited<
  ReturnType<typeof findNeeds>
>): ReactNode {
  // Those need a person too, and have a panel of their own.
  const overrides = useOverrides();
  const unmatched = useUnmatchedLine();
  // Removing its billing is how an owner says that an expired app needs nobody.
  const lapsed = [...unpaid.items, ...expired.items].filter(({ billing }) => billing);
  const failing = channels.filter(({ failure }) => failure);
  const listed = [
    escalated.items,
    frozen,
    plans.items,
    incidents.items,
    apps.items,
    failing,
    lapsed,
    troubled,
  ];
  if (listed.flat().length === 0 && !unmatched) {
    return overrides ? null : (
      <Callout tone="good">
        Nothing needs you: no agent is frozen, no plan or incident is open, and no app is down.
      </Callout>
    );
  }
  return (
    <Panel title="Needs you">
      <Rows>
        {escalated.items.map((incident) => (
          <IncidentRow key={incident.id} incident={incident} namesApp />
        ))}
        {escalated.next && (
          <LinkRow
            to={paths.incidents({ status: 'open', escalated: 'true' })}
            title="More incidents are escalated"
          />
        )}
        {frozen.map(({ id, agent, name, passedLimit }) => (
          <LinkRow
            key={id}
            to={paths.agent(id)}
            title={agentName(agent, name)}
            detail={freezeCause(passedLimit)}
            facts={<Status {...CONNECTION_STATUSES.frozen} />}
          />
        ))}
        {plans.items.map((plan) => (
          <PlanRow key={plan.id} plan={plan} />
        ))}
        {plans.next && <LinkRow to="/plans?status=open" title="More plans are open" />}
        {incidents.items.map((incident) => (
          <IncidentRow key={incident.id} incident={incident} namesApp />
        ))}
        {incidents.next && (
          <LinkRow to={paths.incidents({ status: 'open' })} title="More incidents are open" />
        )}
        {unmatched && <LinkRow to="/incidents/unmatched" title={unmatched} />}
        {apps.items.map((app) => (
          <LinkRow
            key={app.id}
            to={paths.app(app.id)}
            title={app.path}
            detail={app.job?.cause ? app.job.summary : 'Open it for the likely cause.'}
            facts={<AppStatus app={app} />}
          />
        ))}
        {apps.next && <LinkRow to="/apps?unwell=true" title="More apps are down or degraded" />}
        {failing.map(({ id, name, failure }) => (
          <LinkRow
            key={id}
            to="/settings/channels"
            title={`The channel ${name}`}
            detail={`Its messages do not get through: ${failure?.error}`}
            facts={<Status tone="bad" label="Failing" />}
          />
        ))}
        {lapsed.map((app) => (
          <LapsedRow key={app.id} app={app} />
        ))}
        {unpaid.next && <LinkRow to="/apps?state=unpaid" title="More apps are unpaid" />}
        {expired.next && <LinkRow to="/apps?state=expired" title="More apps have expired" />}
        {troubled.map(({ id, path, cause }) => (
          <LinkRow
            key={`troubled ${id}`}
            to={paths.app(id)}
            title={path}
            detail="Its instances are ready. Open it for the finding."
            facts={cause && <Status tone="warn" label={causeLabel(cause)} />}
          />
        ))}
      </Rows>
    </Panel>
  );
}
