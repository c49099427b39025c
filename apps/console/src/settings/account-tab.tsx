import { PasswordInput, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import { edited, EditForm } from '../forms/editing';
import { Form } from '../forms/form';
import { announce } from '../forms/use-action';
import { useMembers } from '../members/members';
import { providerStatus } from '../members/provider-status';
import { NewPasswordField } from '../session/new-password-field';
import { useSession } from '../session/session';
import { Panel } from '../ui/panel';

export function AccountTab(): ReactNode {
  const { user } = useSession();
  return (
    <>
      <Panel title="Profile" description={user.email} padded>
        <EditForm
          edits={edited(
            user,
            async () => (await answer(api.GET('/session'))).user,
            ({ name }) => name,
          )}
          submit="Save"
          send={(fields) => api.PATCH('/account', { body: { name: fields.text('name') } })}
          onDone={() => announce('Saved.')}
        >
          <TextInput
            name="name"
            label="Name"
            description="Other members see it in the history."
            defaultValue={user.name}
            maxLength={100}
            required
          />
        </EditForm>
      </Panel>
      {user.singleSignOn ? <SingleSignOnPanel /> : <PasswordPanel />}
    </>
  );
}

function SingleSignOnPanel(): ReactNode {
  const { user } = useSession();
  const status = useMembers().data?.find(({ id }) => id === user.id)?.singleSignOn;
  return (
    <Panel title="Single sign-on" padded>
      <Text>
        You sign in through your identity provider, and have no password here.{' '}
        {status && providerStatus(status)}
      </Text>
    </Panel>
  );
}

function PasswordPanel(): ReactNode {
  const { user } = useSession();
  // As a key, it empties the password fields after each change.
  const [changes, setChanges] = useState(0);
  return (
    <Panel title="Password" description="Changing it signs you out everywhere else." padded>
      <Form
        key={changes}
        submit="Change password"
        send={(fields) =>
          api.PUT('/account/password', {
            body: { currentPassword: fields.text('current'), password: fields.text('password') },
          })
        }
        onDone={() => {
          announce('Your password is changed.');
          setChanges(changes + 1);
        }}
      >
        <input hidden readOnly autoComplete="username" value={user.email} />
        <PasswordInput
          name="current"
          label="Current password"
          autoComplete="current-password"
          required
        />
        <NewPasswordField />
      </Form>
    </Panel>
  );
}
