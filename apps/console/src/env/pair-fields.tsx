import { ActionIcon, Button, Group, Stack, Textarea, TextInput } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Fields } from '../forms/fields';

/** No spelling service or form history should see a secret. */
export const SECRET_TEXT = {
  autoComplete: 'off',
  autoCapitalize: 'off',
  spellCheck: false,
  styles: { input: { fontFamily: 'var(--mantine-font-family-monospace)' } },
};

/** Any number of names and values. */
export function PairFields(): ReactNode {
  const [rows, setRows] = useState([0]);
  return (
    <Stack gap="xs">
      {rows.map((row) => (
        <Group key={row} gap="xs" align="flex-start" wrap="nowrap">
          <TextInput
            {...SECRET_TEXT}
            name="variable"
            aria-label="Variable name"
            placeholder="NAME"
            flex={2}
            required
            data-autofocus
          />
          <Textarea
            {...SECRET_TEXT}
            name="value"
            aria-label="Value"
            placeholder="value"
            rows={1}
            resize="vertical"
            flex={3}
          />
          {rows.length > 1 && (
            <ActionIcon
              variant="default"
              size={36}
              aria-label="Leave out"
              onClick={() => setRows(rows.filter((each) => each !== row))}
            >
              <X size={14} />
            </ActionIcon>
          )}
        </Group>
      ))}
      <Button
        variant="default"
        size="xs"
        mr="auto"
        leftSection={<Plus size={14} />}
        onClick={() => setRows([...rows, Math.max(...rows) + 1])}
      >
        Another
      </Button>
    </Stack>
  );
}

export function readPairs(fields: Fields): { name: string; value: string }[] {
  const values = fields.all('value');
  return fields
    .all('variable')
    .map((name, index) => ({ name: name.trim(), value: values[index] ?? '' }));
}

/** What to ask before these values are saved, if one replaces another or is empty. */
export function questionAbout(
  pairs: { name: string; value: string }[],
  existing: string[],
): string | undefined {
  const doubts = pairs.flatMap(({ name, value }) => {
    const twin = existing.find((each) => each.toUpperCase() === name.toUpperCase());
    const clash = existing.includes(name)
      ? `${name} is set already, and its value will be replaced.`
      : twin && `${twin} is set already, and ${name} will be a second variable.`;
    return [clash, value.trim() === '' && `The value of ${name} is empty.`].filter(Boolean);
  });
  return doubts.length > 0 ? `${doubts.join(' ')} Go on?` : undefined;
}
