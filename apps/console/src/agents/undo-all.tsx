import { Code, List, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { AgentUndo } from '../api/types';
import type { Fields } from '../forms/fields';
import { DialogButton } from '../forms/form-dialog';
import { NoteField } from '../forms/note-field';
import { announce, warn } from '../forms/use-action';
import { useLabel } from '../names/lookup';
import { NameLink } from '../names/name';
import { RepairNotice } from '../repairs/repair-notice';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { Ago, localTime } from '../ui/time';
import { useEnvChangesBy } from './agent-env-changes';

const HOUR_MS = 3_600_000;

/** The apps that the agent has changed lately, each with one Undo for all of it. */
export function UndoAll({ connection }: { connection: string }): ReactNode {
  const { data: changes = [] } = useEnvChangesBy(connection);
  const { data: jobs } = useQuery({
    queryKey: ['agent-jobs', connection],
    queryFn: () => answer(api.GET('/deployments', { params: { query: { connection } } })),
    refetchInterval: 5000,
  });
  const acts = [
    ...changes.map(({ appId, change }) => ({ appId, at: change.at })),
    ...(jobs?.items ?? [])
      .filter(({ kind, appPath }) => appPath && kind !== 'restart')
      .map(({ appId, createdAt }) => ({ appId, at: createdAt })),
  ].sort((one, other) => other.at.localeCompare(one.at));
  const latest = acts.filter((act) => act === acts.find(({ appId }) => appId === act.appId));
  if (latest.length === 0) return null;
  return (
    <Panel title="Apps that it has changed">
      <Rows>
        {latest.map(({ appId, at }) => (
          <Row
            key={appId}
            title={<NameLink id={appId} />}
            detail={
              <>
                latest change <Ago time={at} />
              </>
            }
            actions={<UndoButton appId={appId} connection={connection} latest={at} />}
          />
        ))}
      </Rows>
    </Panel>
  );
}

interface Props {
  appId: string;
  connection: string;
  /** When the agent last changed the app. */
  latest: string;
}

function UndoButton({ appId, connection, latest }: Props): ReactNode {
  const undo = (fields: Fields, dryRun?: true): Promise<AgentUndo> => {
    const since = new Date(fields.text('since')).toISOString();
    const body = { connection, since, dryRun, note: fields.optional('note') };
    return answer(api.POST('/apps/{id}/undo', { ...byId(appId), body }));
  };
  return (
    <DialogButton
      label="Undo all"
      title={`Undo what it did to ${useLabel(appId).text}`}
      submit="Undo all"
      confirm={async (fields) => <Effects of={await undo(fields, true)} />}
      send={undo}
      onDone={({ job, warning }) => {
        announce(job ? 'The undo is under way.' : 'Undone. It applies when the app next starts.');
        warn(warning);
      }}
    >
      <Text>
        This takes back the agent&apos;s env changes, deploys, stops, starts and repairs, as one
        change. You see what that means before it is done.
      </Text>
      <TextInput
        name="since"
        type="datetime-local"
        label="Since"
        defaultValue={localTime(new Date(Date.parse(latest) - HOUR_MS))}
        max="9999-12-31T23:59"
        required
      />
      <NoteField />
    </DialogButton>
  );
}

function Effects({ of }: { of: AgentUndo }): ReactNode {
  const { set, removed, action, version, repair, leftOut, warning } = of;
  const changesEnv = set.length + removed.length > 0;
  return (
    <Stack gap={4}>
      <List size="sm">
        {set.length > 0 && <List.Item>Puts back {set.join(', ')}.</List.Item>}
        {removed.length > 0 && <List.Item>Removes {removed.join(', ')}.</List.Item>}
        {action === 'rollback' && (
          <List.Item>
            Runs <Code>{version}</Code> again.
          </List.Item>
        )}
        {action === 'start' && <List.Item>Starts the app.</List.Item>}
        {action === 'stop' && <List.Item>Stops the app.</List.Item>}
        {!action && changesEnv && <List.Item>If the app is running, it restarts.</List.Item>}
      </List>
      {repair && <RepairNotice of={repair} />}
      {[...leftOut, warning].filter(Boolean).map((sentence) => (
        <Text key={sentence}>{sentence}</Text>
      ))}
    </Stack>
  );
}
