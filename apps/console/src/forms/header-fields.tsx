import { PasswordInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Fields } from './fields';

export const secretNote = (stored?: boolean): string =>
  stored ? 'Empty keeps the stored one.' : 'Optional, and secret.';

/** An HTTP header whose value is secret. */
export function HeaderFields({ storedName }: { storedName?: string | null }): ReactNode {
  return (
    <>
      <TextInput
        name="headerName"
        label="Header"
        description="Such as Authorization."
        defaultValue={storedName ?? ''}
      />
      <PasswordInput
        name="headerValue"
        label="Header value"
        description={secretNote(Boolean(storedName))}
        autoComplete="new-password"
      />
    </>
  );
}

/** Null removes the stored header, and undefined keeps it. */
export function readHeader(
  fields: Fields,
  storedName?: string | null,
): { name: string; value: string } | null | undefined {
  const [name = '', value = ''] = [fields.optional('headerName'), fields.optional('headerValue')];
  if (!name && !value) return null;
  return name === storedName && !value ? undefined : { name, value };
}
