import { type ButtonProps, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { DialogButton } from '../forms/form-dialog';
import { announce } from '../forms/use-action';
import { type ConfirmedAction, keepIntent, perform } from './confirmed-actions';
import { OwnPasswordField } from './own-password-field';
import { useSession } from './session';
import { signInAgain } from './single-sign-on';

interface Props {
  action: ConfirmedAction;
  label: string;
  title: string;
  button?: ButtonProps;
  children: ReactNode;
}

/** For an act that takes the member's password, or a new sign-in at their provider. */
export function ConfirmButton({ action, children, ...dialog }: Props): ReactNode {
  const { user, organization } = useSession();
  const intent = { ...action, organizationId: organization.id };
  if (!user.singleSignOn) {
    return (
      <DialogButton
        {...dialog}
        submit={dialog.label}
        send={(fields) => perform(intent, fields.text('password'))}
        onDone={announce}
      >
        {children}
        <OwnPasswordField />
      </DialogButton>
    );
  }
  return (
    <DialogButton
      {...dialog}
      submit={`Sign in and ${dialog.label.toLowerCase()}`}
      send={() => {
        keepIntent(intent);
        return signInAgain();
      }}
    >
      {children}
      <Text c="dimmed">
        First you sign in again at your identity provider. Belay then carries on by itself.
      </Text>
    </DialogButton>
  );
}
