import { Badge, Code, Text } from '@mantine/core';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Pages } from '../api/pages';
import type { Key } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Row } from '../ui/rows';
import { Status, type StatusLook } from '../ui/status';
import { fullTime } from '../ui/time';

const STATUSES: Record<Key['status'], StatusLook> = {
  active: { tone: 'good', label: 'Active' },
  disabled: { tone: 'warn', label: 'Disabled' },
  expired: { tone: 'idle', label: 'Expired' },
  revoked: { tone: 'idle', label: 'Revoked' },
};

export function KeyList({
  pages,
  actions,
  barred,
}: {
  pages: Pages<Key>;
  actions: (key: Key) => ReactNode;
  /** What an active key shows while its connection keeps it from working. */
  barred?: StatusLook;
}): ReactNode {
  return (
    <Paged pages={pages} empty={<Empty icon={KeyRound} title="No keys" />}>
      {(keys) =>
        keys.map((key) => (
          <Row
            key={key.id}
            title={
              <>
                {key.name}
                <Code>…{key.hint}</Code>
                {key.readOnly && <Badge>Read-only</Badge>}
                {key.guards && !key.readOnly && <Badge>Can loosen guards</Badge>}
                <Status {...(barred && key.status === 'active' ? barred : STATUSES[key.status])} />
              </>
            }
            detail={`Made ${fullTime(key.createdAt)}${key.expiresAt ? ` · valid until ${fullTime(key.expiresAt)}` : ''}`}
            actions={key.status !== 'revoked' && actions(key)}
          />
        ))
      }
    </Paged>
  );
}

export function RevokeKey({
  hint,
  send,
}: {
  hint: string;
  send: () => Promise<unknown>;
}): ReactNode {
  return (
    <DialogButton
      label="Revoke key"
      title={`Revoke the key …${hint}`}
      submit="Revoke key"
      danger
      send={send}
    >
      <Text>Whatever uses it is refused from its next call. This cannot be undone.</Text>
    </DialogButton>
  );
}
