import { useQuery } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { SLOW_MS } from '../api/query-client';
import type { ListedApp } from '../api/types';

/** The apps whose instances are ready, and that still have a finding. */
export function useTroubled(search?: string, environmentId?: string): ListedApp[] {
  const query = { troubled: 'true', health: 'healthy', limit: 200, search, environmentId } as const;
  const { data } = useQuery({
    queryKey: ['troubled', search, environmentId],
    queryFn: () => answer(api.GET('/apps', { params: { query } })),
    refetchInterval: SLOW_MS,
  });
  return data?.items ?? [];
}
