import { Badge, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import type { Change } from '../api/types';
import { HEALTHS } from '../apps/app-status';
import { titleOfJob } from '../jobs/words';
import { NameLink } from '../names/name';
import { paths } from '../paths';
import { RepairButton } from '../repairs/repair-button';
import { MayChange } from '../session/may-change';
import { count } from '../ui/count';
import { Facts } from '../ui/facts';
import { OpeningRow } from '../ui/rows';
import { Status } from '../ui/status';
import { TextLink } from '../ui/text-link';
import { Ago, fullTime } from '../ui/time';
import { Diff } from './diff';

function titleOf({ job, reverts, steps, differences, actor }: Change): string {
  if (reverts) return 'Put back what ran before';
  if (steps) return `Autoscaled in ${count(steps, 'step')}`;
  if (job && (actor.type !== 'external' || differences.length === 0)) return titleOfJob(job);
  return `Changed ${[...new Set(differences.map(({ object }) => object))].join(', ')}`;
}

export function MadeBy({
  change: { actor, via, release, reverts },
}: {
  change: Change;
}): ReactNode {
  if (reverts)
    return (
      <>
        by Belay, after a job <ByLine actor={actor} />
      </>
    );
  if (release)
    return (
      <bdi>
        via Helm: release {release.name}, revision {release.revision}
      </bdi>
    );
  return actor.type === 'external' && via ? <bdi>via {via}</bdi> : <ByLine actor={actor} />;
}

export function ChangeRow({ change }: { change: Change }): ReactNode {
  const { appId, appPath, job, at, good, healthAfter, overwrote } = change;
  return (
    <OpeningRow
      title={
        <>
          {titleOf(change)}
          {appPath && (
            <Text span inherit fw={400}>
              {appPath}
            </Text>
          )}
          {overwrote && <Badge>Overwrote Belay&apos;s change</Badge>}
          {good && <Badge>Proved good</Badge>}
        </>
      }
      detail={<MadeBy change={change} />}
      facts={
        <>
          <Status {...HEALTHS[healthAfter]} label={`${HEALTHS[healthAfter].label} after`} />
          <Ago time={at} />
        </>
      }
    >
      <Stack>
        <Diff change={change} />
        <Facts
          of={{
            Overwrote: overwrote?.map(({ object, path }) => `${object} ${path}`.trim()).join(', '),
            When: fullTime(at),
            App: appPath && <NameLink id={appId} />,
            Job: job && <TextLink to={paths.job({ appId, id: job.id })}>Open the job</TextLink>,
          }}
        />
        {change.actor.type === 'external' && !change.steps && (
          <MayChange>
            <RepairButton
              appId={appId}
              repair={{ action: 'restore', before: change.id }}
              label="Restore to before this"
              button={{ mr: 'auto' }}
            />
          </MayChange>
        )}
      </Stack>
    </OpeningRow>
  );
}
