import { Divider, PasswordInput, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { answer, api } from '../api/client';
import { pickOrganization } from '../api/organization';
import type { InvitationOffer } from '../api/types';
import { Form } from '../forms/form';
import { Callout } from '../ui/callout';
import { Loaded } from '../ui/loaded';
import { TextLink } from '../ui/text-link';
import { LonePage } from './lone-page';
import { NewPasswordField } from './new-password-field';
import { useOneTimeLink } from './one-time-link';
import { beginSession } from './session';
import { signInAtProvider, useSignInMethods } from './single-sign-on';

interface Props {
  token: string;
  offer: InvitationOffer;
}

export function InvitationPage(): ReactNode {
  const { token, query } = useOneTimeLink('invitation', (given) =>
    answer(api.POST('/invitations/preview', { body: { token: given } })),
  );

  return (
    <Loaded query={query}>
      {(offer) =>
        offer ? (
          <Join token={token} offer={offer} />
        ) : (
          <LonePage title="Invitation" footer={<TextLink to="/">Sign in</TextLink>}>
            <Callout tone="warn">
              This invitation has been used or withdrawn, or has expired. Ask for another.
            </Callout>
          </LonePage>
        )
      }
    </Loaded>
  );
}

function Join({ token, offer }: Props): ReactNode {
  const singleSignOn = useSignInMethods().data?.singleSignOn;
  return (
    <LonePage
      title={`Join ${offer.organization}`}
      description={`You are invited with the role ${offer.role}.`}
      footer={
        offer.hasAccount &&
        offer.takesPassword && (
          <>
            <TextLink to="/forgot-password">Forgot your password?</TextLink> Reset it, and then open
            this invitation again.
          </>
        )
      }
    >
      <Stack>
        {singleSignOn && (
          <Form submit="Join with single sign-on" fullWidth send={() => signInAtProvider(token)}>
            <Text>Sign in as {offer.email}. Your groups there may give you another role.</Text>
          </Form>
        )}
        {singleSignOn && offer.takesPassword && <Divider label="or" />}
        {(offer.takesPassword || singleSignOn === false) && (
          <PasswordForm token={token} offer={offer} />
        )}
      </Stack>
    </LonePage>
  );
}

function PasswordForm({ token, offer }: Props): ReactNode {
  const navigate = useNavigate();
  return (
    <Form
      submit="Join"
      fullWidth
      send={(fields) =>
        answer(
          api.POST('/invitations/accept', {
            body: { token, name: fields.optional('name'), password: fields.text('password') },
          }),
        )
      }
      onDone={(session) => {
        const joined = session.organizations.findLast(({ name }) => name === offer.organization);
        if (joined) pickOrganization(joined.id);
        beginSession(session);
        void navigate('/', { replace: true });
      }}
    >
      <TextInput label="E-mail" value={offer.email} autoComplete="username" readOnly />
      {offer.hasAccount ? (
        <PasswordInput
          name="password"
          label="Password"
          description="That of the account you already have."
          autoComplete="current-password"
          required
        />
      ) : (
        <>
          <TextInput name="name" label="Your name" autoComplete="name" maxLength={100} required />
          <NewPasswordField />
        </>
      )}
    </Form>
  );
}
