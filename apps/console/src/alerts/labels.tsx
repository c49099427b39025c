import { Code, Group } from '@mantine/core';
import type { ReactNode } from 'react';

export function Labels({ of }: { of: Record<string, string> }): ReactNode {
  return (
    <Group gap={4} role="group" aria-label="Labels">
      {Object.entries(of).map(([name, value]) => (
        <Code key={name} c="var(--mantine-color-text)">
          {name}={value}
        </Code>
      ))}
    </Group>
  );
}
