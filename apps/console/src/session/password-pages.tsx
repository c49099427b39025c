import { Code, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { answer, api } from '../api/client';
import { EMAIL_TEXT } from '../forms/email-text';
import { Form } from '../forms/form';
import { Callout } from '../ui/callout';
import { Loaded } from '../ui/loaded';
import { TextLink } from '../ui/text-link';
import { LonePage } from './lone-page';
import { NewPasswordField } from './new-password-field';
import { useOneTimeLink } from './one-time-link';
import { beginSession } from './session';
import { useSignInMethods } from './single-sign-on';

export function ForgotPasswordPage(): ReactNode {
  return (
    <LonePage title="Reset your password" footer={<TextLink to="/">Back to sign-in</TextLink>}>
      <Loaded query={useSignInMethods()}>
        {({ noMail }) => (noMail ? <NoMail /> : <AskForLink />)}
      </Loaded>
    </LonePage>
  );
}

function NoMail(): ReactNode {
  return (
    <Callout tone="warn" title="Mail is not set up">
      Belay cannot send you a link. Ask whoever runs it for a new password. On the server,{' '}
      <Code>belay admin reset-password &lt;email&gt;</Code> prints one.
    </Callout>
  );
}

function AskForLink(): ReactNode {
  const [asked, setAsked] = useState<{ warning?: string }>();
  if (asked?.warning) return <NoMail />;
  if (asked) {
    return (
      <Callout tone="good" title="Check your e-mail">
        If that address has an account with a password, a link is on its way. It works once, within
        an hour.
      </Callout>
    );
  }
  return (
    <Form
      submit="Send a link"
      fullWidth
      send={(fields) =>
        answer(api.POST('/password-resets', { body: { email: fields.text('email') } }))
      }
      onDone={setAsked}
    >
      <TextInput
        name="email"
        {...EMAIL_TEXT}
        label="E-mail"
        autoComplete="username"
        required
        autoFocus
      />
    </Form>
  );
}

export function ResetPasswordPage(): ReactNode {
  const { token, query } = useOneTimeLink('password-reset', (given) =>
    answer(api.POST('/password-resets/preview', { body: { token: given } })),
  );
  if (!token) return <ForgotPasswordPage />;
  return (
    <LonePage
      title="Choose a new password"
      description={query.data && 'This signs you out everywhere else.'}
      footer={<TextLink to="/forgot-password">Ask for another link</TextLink>}
    >
      <Loaded query={query}>
        {(account) =>
          account ? (
            <ChoosePassword key={token} token={token} email={account.email} />
          ) : (
            <Callout tone="warn">That link has been used, or has expired.</Callout>
          )
        }
      </Loaded>
    </LonePage>
  );
}

function ChoosePassword({ token, email }: { token: string; email: string }): ReactNode {
  const navigate = useNavigate();
  const [mustJoin, setMustJoin] = useState(false);
  if (mustJoin) {
    return (
      <Callout tone="good" title="Your password is set">
        To join, open the link in your invitation.
      </Callout>
    );
  }
  return (
    <Form
      submit="Set password"
      fullWidth
      send={(fields) =>
        answer(
          api.POST('/password-resets/confirm', {
            body: { token, password: fields.text('password') },
          }),
        )
      }
      onDone={(session) => {
        if (session.organizations.length === 0) return setMustJoin(true);
        beginSession(session);
        void navigate('/', { replace: true });
      }}
    >
      <TextInput label="E-mail" value={email} autoComplete="username" readOnly />
      <NewPasswordField />
    </Form>
  );
}
