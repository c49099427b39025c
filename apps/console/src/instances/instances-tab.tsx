import { Badge, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Box } from 'lucide-react';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { Instance } from '../api/types';
import { mayTake } from '../apps/app-actions';
import { useApp } from '../apps/app-page';
import { NotSeen } from '../diagnosis/not-seen';
import { RepairButton } from '../repairs/repair-button';
import { ScaleButton } from '../repairs/size-buttons';
import { useSession } from '../session/session';
import { count } from '../ui/count';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { Status } from '../ui/status';
import { fullTime, span } from '../ui/time';
import { Containers } from './containers';
import { instanceName } from './instance-name';
import { LogsButton } from './logs-button';
import { Runs } from './runs';
import { Dependencies, Surroundings, Warnings } from './surroundings';

const EVERY_MS = 5000;

export function InstancesTab(): ReactNode {
  const own = useApp();
  const { id, runtime, state } = own;
  const mayRepair =
    useSession().mayChange &&
    runtime.kind === 'kubernetes' &&
    state === 'running' &&
    mayTake(own, 'resize');
  const query = useQuery({
    queryKey: ['description', id],
    queryFn: () => answer(api.GET('/apps/{id}/description', byId(id))),
    refetchInterval: EVERY_MS,
  });
  return (
    <Loaded query={query}>
      {(app) => (
        <>
          <NotSeen gaps={app.notSeen} />
          {app.schedule ? (
            <Runs schedule={app.schedule} />
          ) : (
            <Panel
              title="Instances"
              description={`${app.replicas.ready} of ${app.replicas.wanted} ready.`}
              actions={
                mayRepair && mayTake(own, 'scale') && <ScaleButton replicas={app.replicas.wanted} />
              }
            >
              {app.instances.length === 0 ? (
                <Empty icon={Box} title="Nothing is running" />
              ) : (
                <Rows>
                  {app.instances.map((instance) => (
                    <InstanceRow key={instance.name} instance={instance} mayRepair={mayRepair} />
                  ))}
                </Rows>
              )}
            </Panel>
          )}
          <Warnings of={app} />
          <Containers of={app} mayResize={mayRepair} />
          <Dependencies of={app} />
          <Surroundings of={app} />
        </>
      )}
    </Loaded>
  );
}

function InstanceRow({
  instance,
  mayRepair,
}: {
  instance: Instance;
  mayRepair: boolean;
}): ReactNode {
  const { id } = useApp();
  const { name, ready, restarts, ageSeconds, node, revision, outdated, lastExit } = instance;
  const facts = [
    `${span(ageSeconds)} old`,
    count(restarts, 'restart'),
    node && `on ${node}`,
    revision && `revision ${revision}`,
  ];
  return (
    <Row
      title={
        <>
          {instanceName(name)}
          <Status tone={ready ? 'good' : 'bad'} label={ready ? 'Ready' : 'Not ready'} />
          {outdated && <Badge>Outdated</Badge>}
        </>
      }
      detail={
        <>
          {facts.filter(Boolean).join(' · ')}
          {lastExit && (
            <Text inherit>
              Last exit: {lastExit.reason}
              {lastExit.code !== undefined && `, code ${lastExit.code}`}
              {lastExit.at && `, ${fullTime(lastExit.at)}`}
            </Text>
          )}
        </>
      }
      actions={
        <>
          <LogsButton instance={name} />
          {mayRepair && (
            <RepairButton
              appId={id}
              repair={{ action: 'restart', instance: name }}
              label="Restart"
              title={`Restart ${name}`}
            />
          )}
        </>
      }
    />
  );
}
