import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAction } from '../forms/use-action';
import { markVariable } from './variables';

export function MarkButton({
  appId,
  name,
  isPlain,
}: {
  appId: string;
  name: string;
  isPlain?: boolean;
}): ReactNode {
  const mark = useAction(() => markVariable(appId, name, { plain: !isPlain }));
  const word = isPlain ? 'secret' : 'plain';
  return (
    <Button
      variant="default"
      size="xs"
      aria-label={`Mark ${name} ${word}`}
      loading={mark.isPending}
      onClick={() => mark.mutate()}
    >
      Mark {word}
    </Button>
  );
}
