import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Callout } from '../ui/callout';

export function NotSeen({ gaps }: { gaps?: string[] }): ReactNode {
  if (!gaps?.length) return null;
  return (
    <Callout tone="idle" title="Belay cannot see everything">
      {gaps.map((gap) => (
        <Text key={gap}>{gap}</Text>
      ))}
    </Callout>
  );
}
