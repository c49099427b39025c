import { Button, Skeleton, Stack } from '@mantine/core';
import { CloudAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Prose } from '../names/prose';
import { Empty } from './empty';

interface Loadable<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => Promise<unknown>;
}

interface Props<Data> {
  query: Loadable<Data>;
  children: (data: Data) => ReactNode;
}

/** What has loaded stays while a later round fails: the shell says when Belay is out of reach. */
export function Loaded<Data>({ query, children }: Props<Data>): ReactNode {
  // Each new round clears the error of a query without data, which would flicker.
  const [error, setError] = useState(query.error);
  if (query.data !== undefined) {
    if (error) setError(null);
    return children(query.data);
  }
  if (query.error && query.error !== error) setError(query.error);
  if (!error) return <Loading />;

  const retry = (
    <Button variant="default" size="xs" onClick={() => void query.refetch()}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <Empty icon={CloudAlert} title="This could not be loaded" action={retry}>
        <Prose>{error.message}</Prose>
      </Empty>
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <Stack p="md" gap="sm" role="status" aria-label="Loading">
      <Skeleton h={14} w="40%" />
      <Skeleton h={14} w="85%" />
      <Skeleton h={14} w="65%" />
    </Stack>
  );
}
