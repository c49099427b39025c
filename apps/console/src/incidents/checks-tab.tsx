import { Badge, Checkbox, SegmentedControl, Text } from '@mantine/core';
import { Activity } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { answer, api, byId } from '../api/client';
import { usePages } from '../api/pages';
import type { Check } from '../api/types';
import { useApp } from '../apps/app-page';
import { EditButton, edited } from '../forms/editing';
import { DialogButton } from '../forms/form-dialog';
import { MayChange } from '../session/may-change';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { Row } from '../ui/rows';
import { Status, type StatusLook } from '../ui/status';
import { Ago } from '../ui/time';
import {
  CHECK_KINDS,
  CheckFields,
  readCommon,
  readThreshold,
  readUptime,
  settingsOf,
} from './check-fields';
import { IncidentsPanel } from './incidents';

const STATUSES: Record<Check['status'], StatusLook> = {
  passing: { tone: 'good', label: 'Passing' },
  failing: { tone: 'bad', label: 'Failing' },
  unknown: { tone: 'warn', label: 'Unknown' },
  paused: { tone: 'idle', label: 'Paused' },
};

const WATCH_SECONDS = 60;

const KINDS = (['uptime', 'threshold'] as const).map((value) => ({
  value,
  label: CHECK_KINDS[value],
}));

export function ChecksTab(): ReactNode {
  const { id } = useApp();
  const checks = usePages(['checks', id], () => api.GET('/apps/{id}/checks', byId(id)));
  const empty = (
    <Empty icon={Activity} title="No checks">
      An uptime check fetches a URL. A threshold asks Prometheus for an error rate.
    </Empty>
  );
  return (
    <>
      <Panel
        title="Checks"
        description="One that keeps failing opens an incident. Agents can only read them."
        actions={
          <MayChange>
            <AddCheck />
          </MayChange>
        }
      >
        <Paged pages={checks} empty={empty}>
          {(all) => all.map((check) => <CheckRow key={check.id} check={check} />)}
        </Paged>
      </Panel>
      <IncidentsPanel appId={id} />
    </>
  );
}

function AddCheck(): ReactNode {
  const { id, runtime } = useApp();
  const [kind, setKind] = useState<Check['kind']>('uptime');
  return (
    <DialogButton
      label="Add check"
      button={{ variant: 'filled' }}
      title="Add a check"
      submit="Add check"
      wide
      send={async (fields) => {
        // First, so that the form can be sent again whichever of the two is refused.
        if (fields.checked('watch')) {
          const latest = await answer(api.GET('/apps/{id}', byId(id)));
          await api.PATCH('/apps/{id}', {
            ...byId(id),
            body: { runtime: { ...latest.runtime, watchSeconds: WATCH_SECONDS } },
          });
        }
        await api.POST('/apps/{id}/checks', {
          ...byId(id),
          body:
            kind === 'uptime'
              ? { kind, ...readCommon(fields), ...readUptime(fields) }
              : { kind, ...readCommon(fields), ...readThreshold(fields) },
        });
      }}
    >
      <SegmentedControl aria-label="Kind" data={KINDS} value={kind} onChange={setKind} />
      <CheckFields kind={kind} />
      {!runtime.watchSeconds && (
        <Checkbox
          name="watch"
          label={`Have each job watch the app's checks and alerts for ${WATCH_SECONDS} seconds`}
          description="A job is reverted if a check that passed before it fails, or if a new alert about the app fires."
        />
      )}
    </DialogButton>
  );
}

function CheckRow({ check }: { check: Check }): ReactNode {
  const { id, name, kind, status, detail, checkedAt } = check;
  const readOwn = kind === 'uptime' ? readUptime : readThreshold;
  return (
    <Row
      title={
        <>
          {name}
          <Badge>{CHECK_KINDS[kind]}</Badge>
          <Status {...STATUSES[status]} />
        </>
      }
      detail={
        <>
          {detail} {checkedAt && <Ago time={checkedAt} />}
        </>
      }
      actions={
        <MayChange>
          <EditButton
            edits={edited(check, () => answer(api.GET('/checks/{id}', byId(id))), settingsOf)}
            label="Edit"
            title={`Edit ${name}`}
            submit="Save"
            wide
            send={(fields) =>
              api.PATCH('/checks/{id}', {
                ...byId(id),
                body: { ...readCommon(fields, check), ...readOwn(fields) },
              })
            }
          >
            <CheckFields kind={kind} of={check} />
          </EditButton>
          <DialogButton
            label="Delete"
            title={`Delete ${name}`}
            submit="Delete"
            danger
            send={() => api.DELETE('/checks/{id}', byId(id))}
          >
            <Text>If it has an open incident, that is closed. Its incidents stay on record.</Text>
          </DialogButton>
        </MayChange>
      }
    />
  );
}
