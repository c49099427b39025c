import { Button, Code, NativeSelect, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import { GrantPicker, NO_GRANT } from '../access/grant-picker';
import { OperateSwitch } from '../access/operate-switch';
import { OPERATING, RolePicker } from '../access/role-picker';
import { NameFields } from '../agents/name-fields';
import { switchOrganization } from '../api/organization';
import type { AgentRole, Consent } from '../api/types';
import { Form } from '../forms/form';
import { useAction } from '../forms/use-action';
import { LonePage } from '../session/lone-page';
import { useSession } from '../session/session';
import { Callout } from '../ui/callout';
import { Loaded } from '../ui/loaded';
import { allow, type Decided, deny, findConsent } from './consent-api';

export function ConsentPage(): ReactNode {
  const { uid = '' } = useParams();
  const query = useQuery({
    queryKey: ['consent', uid],
    queryFn: () => findConsent(uid),
    staleTime: 'static',
    refetchInterval: false,
  });
  const [decided, setDecided] = useState(false);
  const leave = ({ redirectTo }: Decided): void => {
    setDecided(true);
    location.assign(redirectTo);
  };

  // A client with a URL scheme of its own leaves this page open.
  if (decided) {
    return (
      <LonePage title="Back to your agent">
        <Callout tone="idle">
          Your answer is on its way. You can close this tab when the agent has it.
        </Callout>
      </LonePage>
    );
  }
  return (
    <Loaded query={query}>
      {(consent) =>
        consent ? (
          <Question uid={uid} consent={consent} onDecided={leave} />
        ) : (
          <LonePage title="This request has expired">
            <Callout tone="warn">Start the sign-in again from your agent.</Callout>
          </LonePage>
        )
      }
    </Loaded>
  );
}

interface Props {
  uid: string;
  consent: Consent;
  onDecided: (decided: Decided) => void;
}

function Question({ uid, consent, onDecided }: Props): ReactNode {
  const { client, redirectUri, operateRequested, repairRequested } = consent;
  const { user, organization, mayChange } = useSession();
  const [role, setRole] = useState<AgentRole>('reader');
  const [grant, setGrant] = useState(NO_GRANT);
  const denial = useAction(() => deny(uid), onDecided);
  const denyButton = (
    <Button variant="default" loading={denial.isPending} onClick={() => denial.mutate()}>
      Deny
    </Button>
  );
  return (
    <LonePage
      title={`${client.name} asks to connect`}
      description={`To ${organization.name}, as ${user.email}.`}
      width={560}
    >
      {mayChange ? (
        <Form
          submit="Allow"
          fullWidth
          send={(fields) =>
            allow(uid, { agent: fields.text('agent'), name: fields.text('name'), role, grant })
          }
          onDone={onDecided}
          secondary={denyButton}
        >
          <Callout tone="idle">
            Your browser will return to <Code>{redirectUri}</Code>. A client chooses its own name,
            so allow only a sign-in that you started.
          </Callout>
          <OrganizationPicker />
          <NameFields agent={client.name} />
          <GrantPicker value={grant} onChange={setGrant} />
          <OperateSwitch role={role} onChange={setRole} requested={operateRequested} />
          {role !== 'reader' && (
            <RolePicker
              value={role}
              onChange={setRole}
              offered={OPERATING}
              oauth={{ operateRequested, repairRequested }}
            />
          )}
        </Form>
      ) : (
        <Stack>
          <Callout tone="warn">
            Your role is restricted. Only an owner or an admin can connect an agent. Deny tells the
            client, at <Code>{redirectUri}</Code>.
          </Callout>
          <OrganizationPicker />
          {denyButton}
        </Stack>
      )}
    </LonePage>
  );
}

function OrganizationPicker(): ReactNode {
  const { organization, organizations } = useSession();
  if (organizations.length < 2) return null;
  return (
    <NativeSelect
      label="Organization"
      data={organizations.map(({ id, name }) => ({ value: id, label: name }))}
      value={organization.id}
      onChange={({ currentTarget }) => switchOrganization(currentTarget.value, location.pathname)}
    />
  );
}
