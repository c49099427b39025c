import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { instanceName } from './instance-name';

export function LogsButton({ instance }: { instance: string }): ReactNode {
  return (
    <Button
      component={Link}
      to={`../logs?${new URLSearchParams({ instance }).toString()}`}
      variant="default"
      size="xs"
      aria-label={`Logs of ${instanceName(instance)}`}
    >
      Logs
    </Button>
  );
}
