import { Badge, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { answer, api } from '../api/client';
import type { Override, Page, PausedSync } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { announce } from '../forms/use-action';
import { JOB_KINDS } from '../jobs/words';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { Diff } from '../timeline/diff';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { TextLink } from '../ui/text-link';
import { Ago } from '../ui/time';

const SHOWN = 10;

async function findOverrides(app?: string): Promise<[Page<Override>, Page<PausedSync>]> {
  const params = { query: { app, limit: SHOWN } };
  return Promise.all([
    answer(api.GET('/overrides', { params })),
    answer(api.GET('/paused-syncs', { params })),
  ]);
}

/** Undefined while there are none, in one app or in all. */
export function useOverrides(appId?: string): [Page<Override>, Page<PausedSync>] | undefined {
  const { data } = useQuery({
    queryKey: ['overrides', appId],
    queryFn: () => findOverrides(appId),
  });
  return data?.some(({ items }) => items.length > 0) ? data : undefined;
}

/** What Belay has changed and git does not have yet. */
export function OverridesPanel({ appId }: { appId?: string }): ReactNode {
  const [overrides, pauses] = useOverrides(appId) ?? [];
  if (!overrides || !pauses) return null;
  return (
    <Panel title="Not in git yet">
      <Rows>
        {pauses.items.map((pause) => (
          <PauseRow key={`${pause.appId} ${pause.object}`} pause={pause} namesApp={!appId} />
        ))}
        {overrides.items.map((override) => (
          <OverrideRow key={override.job.id} override={override} namesApp={!appId} />
        ))}
        {(overrides.next ?? pauses.next) && (
          <Row title="There are more" detail="belay overrides lists them." />
        )}
      </Rows>
    </Panel>
  );
}

function OverrideRow({ override, namesApp }: { override: Override; namesApp: boolean }): ReactNode {
  const { appId, appPath, source, job, actor, since } = override;
  return (
    <Row
      title={
        <>
          <TextLink to={paths.job({ appId, id: job.id })}>{JOB_KINDS[job.kind]}</TextLink>
          {namesApp && <TextLink to={paths.app(appId)}>{appPath}</TextLink>}
        </>
      }
      detail={
        <Stack gap={4}>
          <div>
            <ByLine actor={actor} />, <Ago time={since} />
          </div>
          <Text inherit>{source} will undo this, unless it is committed:</Text>
          <Diff change={override} />
        </Stack>
      }
    />
  );
}

function PauseRow({ pause, namesApp }: { pause: PausedSync; namesApp: boolean }): ReactNode {
  const {
    appId,
    appPath,
    source,
    object,
    since,
    holdsUp = [],
    holdsBackRevision,
    resuming,
  } = pause;
  return (
    <Row
      title={
        <>
          {resuming ? 'Sync resuming' : 'Sync paused'}
          {namesApp && <TextLink to={paths.app(appId)}>{appPath}</TextLink>}
          {holdsBackRevision && <Badge>Holds back a new revision</Badge>}
        </>
      }
      detail={
        <Stack gap="xs" align="start">
          <Text inherit>
            {source} syncs nothing while {object} is paused.
            {holdsUp.length > 0 && ` That also holds up ${holdsUp.join(', ')}.`}
          </Text>
          <MayChange>{!resuming && <ResumeButton pause={pause} />}</MayChange>
        </Stack>
      }
      facts={<Ago time={since} />}
    />
  );
}

function ResumeButton({ pause: { appId: id, appPath } }: { pause: PausedSync }): ReactNode {
  return (
    <DialogButton
      label="Resume sync"
      title={`Resume the sync of ${appPath}?`}
      submit="Resume sync"
      send={() => answer(api.POST('/apps/{id}/resume-sync', { params: { path: { id } } }))}
      onDone={({ summary }) => announce(summary)}
    >
      <Text inherit>
        The next sync undoes whatever git does not have. If that was a repair, the trouble comes
        back.
      </Text>
    </DialogButton>
  );
}
