import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { answer, api } from '../api/client';
import { EMAIL_TEXT } from '../forms/email-text';
import { Form } from '../forms/form';
import { Callout } from '../ui/callout';
import { TextLink } from '../ui/text-link';
import { LonePage } from './lone-page';
import { NewPasswordField } from './new-password-field';
import { beginSession } from './session';

export function ForgotPasswordPage(): ReactNode {
  const [sent, setSent] = useState(false);
  return (
    <LonePage title="Reset your password" footer={<TextLink to="/">Back to sign-in</TextLink>}>
      {sent ? (
        <Callout tone="good" title="Check your e-mail">
          If that address has an account with a password, a link is on its way. It works once,
          within an hour.
        </Callout>
      ) : (
        <Form
          submit="Send a link"
          fullWidth
          send={(fields) => api.POST('/password-resets', { body: { email: fields.text('email') } })}
          onDone={() => setSent(true)}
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
      )}
    </LonePage>
  );
}

export function ResetPasswordPage(): ReactNode {
  const token = useLocation().hash.slice(1);
  const navigate = useNavigate();
  if (!token) return <ForgotPasswordPage />;
  return (
    <LonePage
      title="Choose a new password"
      description="This signs you out everywhere else."
      footer={<TextLink to="/forgot-password">Ask for another link</TextLink>}
    >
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
          beginSession(session);
          void navigate('/', { replace: true });
        }}
      >
        <NewPasswordField />
      </Form>
    </LonePage>
  );
}
