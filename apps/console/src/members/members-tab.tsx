import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import type { Member } from '../api/types';
import { EditButton, edited } from '../forms/editing';
import { MayChange } from '../session/may-change';
import { useSession } from '../session/session';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { Status } from '../ui/status';
import { Invitations, InviteButton } from './invitations';
import { listMembers, useMembers } from './members';
import { providerStatus } from './provider-status';
import { RemoveMember } from './remove-member';
import { MEMBER_ROLES, readRole, RoleField } from './role-field';

export function MembersTab(): ReactNode {
  return (
    <>
      <Panel
        title="Members"
        actions={
          <MayChange>
            <InviteButton />
          </MayChange>
        }
      >
        <Loaded query={useMembers()}>
          {(members) => (
            <Rows>
              {members.map((member) => (
                <MemberRow key={member.id} member={member} />
              ))}
            </Rows>
          )}
        </Loaded>
      </Panel>
      <Invitations />
    </>
  );
}

function MemberRow({ member }: { member: Member }): ReactNode {
  const { id, name, email, role, singleSignOn, roleFromGroups } = member;
  const { user, organization, mayChange } = useSession();
  const mayManage = mayChange && (role !== 'owner' || organization.role === 'owner');
  return (
    <Row
      title={
        <>
          {name}
          {id === user.id && ' (you)'}
          <Badge>{MEMBER_ROLES[role].label}</Badge>
          {singleSignOn && <Badge>Single sign-on</Badge>}
          {singleSignOn?.suspension && <Status tone="warn" label="Suspended" />}
        </>
      }
      detail={[email !== name && email, singleSignOn && providerStatus(singleSignOn)]
        .filter(Boolean)
        .join(' · ')}
      actions={
        mayManage && (
          <>
            {!roleFromGroups && (
              <EditButton
                edits={edited(
                  member,
                  async () => (await listMembers()).find((each) => each.id === id),
                  (each) => each.role,
                )}
                label="Role"
                title={`The role of ${name}`}
                submit="Save"
                send={(fields) =>
                  api.PATCH('/members/{id}', { ...byId(id), body: { role: readRole(fields) } })
                }
              >
                <RoleField current={role} />
              </EditButton>
            )}
            <RemoveMember member={member} />
          </>
        )
      }
    />
  );
}
