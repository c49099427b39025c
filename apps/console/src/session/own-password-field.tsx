import { PasswordInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSession } from './session';

/** For an act that a person confirms with their password. */
export function OwnPasswordField(): ReactNode {
  const { user } = useSession();
  return (
    <>
      {/* Tells a password manager whose password to offer. */}
      <input hidden readOnly autoComplete="username" value={user.email} />
      <PasswordInput
        name="password"
        label="Your password"
        autoComplete="current-password"
        required
        data-autofocus
      />
    </>
  );
}
