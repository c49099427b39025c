import { Anchor, Divider, PasswordInput, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { answer, api } from '../api/client';
import type { SignInMethods } from '../api/types';
import { EMAIL_TEXT } from '../forms/email-text';
import { Form } from '../forms/form';
import { Callout } from '../ui/callout';
import { Loaded } from '../ui/loaded';
import { TextLink } from '../ui/text-link';
import { LonePage } from './lone-page';
import { beginSession } from './session';
import { signInAtProvider, thisPage, useOutcome, useSignInMethods } from './single-sign-on';

export function SignInPage(): ReactNode {
  const query = useSignInMethods(useOutcome());
  return <Loaded query={query}>{(methods) => <SignIn {...methods} />}</Loaded>;
}

function SignIn({ singleSignOn, passwords, failure }: SignInMethods): ReactNode {
  const [asksPassword, setAsksPassword] = useState(passwords);
  const footer = passwords ? (
    <TextLink to="/forgot-password">Forgot your password?</TextLink>
  ) : (
    !asksPassword && (
      <Anchor component="button" onClick={() => setAsksPassword(true)}>
        Use an emergency password
      </Anchor>
    )
  );
  return (
    <LonePage title="Sign in" footer={footer}>
      <Stack>
        {failure && <Callout tone="bad">{failure}</Callout>}
        {singleSignOn && (
          <Form submit="Continue with single sign-on" fullWidth send={() => signInAtProvider()} />
        )}
        {singleSignOn && asksPassword && <Divider label="or" />}
        {asksPassword && <PasswordForm autoFocus={!singleSignOn || !passwords} />}
      </Stack>
    </LonePage>
  );
}

function PasswordForm({ autoFocus }: { autoFocus: boolean }): ReactNode {
  const outcome = useOutcome();
  const navigate = useNavigate();
  return (
    <Form
      submit="Sign in"
      fullWidth
      send={async (fields) => {
        const body = { email: fields.text('email'), password: fields.text('password') };
        const session = await answer(api.POST('/session', { body }));
        // An earlier failure at the provider is no news once they are in.
        if (outcome) await navigate(thisPage(), { replace: true, flushSync: true });
        return session;
      }}
      onDone={beginSession}
    >
      <TextInput
        name="email"
        {...EMAIL_TEXT}
        label="E-mail"
        autoComplete="username"
        required
        autoFocus={autoFocus}
      />
      <PasswordInput name="password" label="Password" autoComplete="current-password" required />
    </Form>
  );
}
