import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

export function LogsButton({ instance }: { instance: string }): ReactNode {
  return (
    <Button
      component={Link}
      to={`../logs?${new URLSearchParams({ instance }).toString()}`}
      variant="default"
      size="compact-xs"
      aria-label={`Logs of ${instance}`}
    >
      Logs
    </Button>
  );
}
