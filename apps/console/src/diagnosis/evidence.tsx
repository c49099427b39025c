import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Prose } from '../names/prose';
import { Quote } from '../ui/quote';

/** Belay's own statement, and then the lines that begin with `>`, which quote the app or its runtime. */
export function Evidence({ text }: { text: string }): ReactNode {
  const [statement, ...quotes] = text.split(/(?:^|\n)> /);
  return (
    <Stack gap={6}>
      {statement && (
        <Text style={{ whiteSpace: 'pre-wrap' }}>
          <Prose>{statement}</Prose>
        </Text>
      )}
      {quotes.length > 0 && <Quote text={quotes.join('\n')} />}
    </Stack>
  );
}
