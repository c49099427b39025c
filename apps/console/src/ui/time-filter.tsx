import { TextInput } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { useFilter } from './filters';
import { localTime } from './time';

/** Typed in local time, and kept in the address as UTC, so that it means the same to everyone. */
export function TimeFilter({ name, label }: { name: string; label: string }): ReactNode {
  const [value, setValue] = useFilter(name);
  const input = useRef<HTMLInputElement>(null);
  // A date field that is given a value forgets the digits typed so far, so it gets none while in use.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement)
      input.current.value = localTime(new Date(value ?? ''));
  }, [value]);
  return (
    <TextInput
      ref={input}
      type="datetime-local"
      label={label}
      min="2000-01-01T00:00"
      max="9999-12-31T23:59"
      onChange={({ currentTarget: { value: typed, validity } }) => {
        // On the way to 2027, the year is 0002, 0020 and 0202.
        if (validity.valid) setValue(typed && new Date(typed).toISOString());
      }}
    />
  );
}
