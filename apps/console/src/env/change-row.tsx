import { Badge, Code, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { Reason } from '../actors/reason';
import { answer, api } from '../api/client';
import type { EnvChange } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { Name } from '../names/name';
import { MayChange } from '../session/may-change';
import { Row } from '../ui/rows';
import { Ago } from '../ui/time';
import { announceApplied } from './applied';

const NAMES_SHOWN = 8;

/** A change that holds in full has no badge. */
const STATUSES: Partial<Record<EnvChange['status'], string>> = {
  'partly-current': 'Holds in part',
  replaced: 'Replaced',
  undone: 'Undone',
  reverted: 'Reverted',
};

function kindOf({ kind, undoes, undoesAll }: EnvChange): string | undefined {
  if (kind !== 'undo') return kind === 'reversal' ? 'Reversal' : undefined;
  const versions = undoes ? [undoes] : undoesAll;
  if (!versions) return 'Drift undone';
  return `Undo of ${versions.length === 1 ? `version ${versions[0]}` : `${versions.length} changes`}`;
}

interface Props {
  appId: string;
  change: EnvChange;
  /** In a list of several apps' changes. */
  namesApp?: boolean;
}

export function ChangeRow({ appId, change, namesApp }: Props): ReactNode {
  const { envVersion, status, set, removed, actor, approval, note, at } = change;
  const kind = kindOf(change);
  const badge = STATUSES[status] && <Badge>{STATUSES[status]}</Badge>;
  const isBack = status === 'undone' || status === 'reverted';
  return (
    <Row
      title={
        <>
          <Names verb="Set" names={set} />
          <Names verb="Removed" names={removed} />
          {kind && <Badge>{kind}</Badge>}
          {!isBack && badge}
        </>
      }
      detail={
        <>
          {namesApp ? <Name id={appId} /> : <ByLine actor={actor} approval={approval} />} · version{' '}
          {envVersion} · <Ago time={at} />
          <Reason note={note} />
        </>
      }
      actions={
        isBack ? (
          badge
        ) : (
          <MayChange>
            <DialogButton
              label="Undo"
              title={`Undo version ${envVersion}`}
              submit="Undo"
              send={() =>
                answer(
                  api.POST('/apps/{id}/env/changes/{envVersion}/undo', {
                    params: { path: { id: appId, envVersion } },
                  }),
                )
              }
              onDone={announceApplied}
            >
              <Text>
                This puts {[...set, ...removed].join(', ')} back as before, on <Name id={appId} />.
                If the app is running, it restarts.
              </Text>
            </DialogButton>
          </MayChange>
        )
      }
    />
  );
}

function Names({ verb, names }: { verb: string; names: string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <>
      {verb}
      {names.slice(0, NAMES_SHOWN).map((name) => (
        <Code key={name}>{name}</Code>
      ))}
      {names.length > NAMES_SHOWN && `and ${names.length - NAMES_SHOWN} more `}
    </>
  );
}
