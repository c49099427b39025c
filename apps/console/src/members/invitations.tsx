import { Badge, Button, Text, TextInput } from '@mantine/core';
import { Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import { usePages } from '../api/pages';
import { SLOW_MS } from '../api/query-client';
import { EMAIL_TEXT } from '../forms/email-text';
import { DialogButton } from '../forms/form-dialog';
import { useAction } from '../forms/use-action';
import { MayChange } from '../session/may-change';
import { useSignInMethods } from '../session/single-sign-on';
import { Snippet } from '../ui/code-block';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { Row } from '../ui/rows';
import { fullTime } from '../ui/time';
import { MEMBER_ROLES, readRole, RoleField } from './role-field';

export function InviteButton(): ReactNode {
  const noMail = useSignInMethods().data?.noMail;
  return (
    <DialogButton
      label="Invite"
      button={{ variant: 'filled' }}
      title="Invite a person"
      submit="Send invitation"
      send={(fields) =>
        answer(
          api.POST('/invitations', {
            body: { email: fields.text('email'), role: readRole(fields) },
          }),
        )
      }
      outcome={({ email, link }) => (
        <>
          <Text>
            {noMail
              ? `Mail is not set up, so pass this link on to ${email} yourself.`
              : `${email} gets this link by e-mail. You can also pass it on yourself.`}{' '}
            It is not shown again.
          </Text>
          <Snippet label="Invitation link" text={link} />
        </>
      )}
    >
      <TextInput
        name="email"
        {...EMAIL_TEXT}
        label="E-mail"
        autoComplete="off"
        required
        data-autofocus
      />
      <RoleField current="restricted" />
    </DialogButton>
  );
}

export function Invitations(): ReactNode {
  const pages = usePages(
    ['invitations'],
    (cursor) => api.GET('/invitations', { params: { query: { cursor } } }),
    SLOW_MS,
  );
  const withdraw = useAction((id: string) => api.DELETE('/invitations/{id}', byId(id)));
  return (
    <Panel title="Open invitations">
      <Paged pages={pages} empty={<Empty icon={Mail} title="No open invitations" />}>
        {(invitations) =>
          invitations.map(({ id, email, role, expiresAt }) => (
            <Row
              key={id}
              title={
                <>
                  {email}
                  <Badge>{MEMBER_ROLES[role].label}</Badge>
                </>
              }
              detail={`Valid until ${fullTime(expiresAt)}`}
              actions={
                <MayChange>
                  <Button variant="default" size="xs" onClick={() => withdraw.mutate(id)}>
                    Withdraw
                  </Button>
                </MayChange>
              }
            />
          ))
        }
      </Paged>
    </Panel>
  );
}
