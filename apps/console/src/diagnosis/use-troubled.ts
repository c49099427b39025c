import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { SLOW_MS } from '../api/query-client';
import type { ListedApp } from '../api/types';

const IDS_PER_REQUEST = 100;

/** The apps whose instances are ready, and that still have a finding. */
async function listTroubled(filter: { limit: number; ids?: string }): Promise<ListedApp[]> {
  const query = { ...filter, troubled: 'true', health: 'healthy' } as const;
  return (await answer(api.GET('/apps', { params: { query } }))).items;
}

async function listTroubledAmong(ids: string[]): Promise<ListedApp[]> {
  const troubled: ListedApp[] = [];
  for (let start = 0; start < ids.length; start += IDS_PER_REQUEST) {
    const batch = ids.slice(start, start + IDS_PER_REQUEST);
    troubled.push(...(await listTroubled({ ids: batch.join(), limit: batch.length })));
  }
  return troubled;
}

/** The first few of all apps that are ready, but in trouble. */
export function useTroubled(limit: number): ListedApp[] {
  const { data = [] } = useQuery({
    queryKey: ['troubled', limit],
    queryFn: () => listTroubled({ limit }),
    refetchInterval: SLOW_MS,
  });
  return data;
}

/** Those of these apps that are ready, but in trouble. Belay examines no other app for it. */
export function useTroubledAmong(apps: ListedApp[]): ListedApp[] {
  const ids = apps.filter(({ cause }) => !cause).map(({ id }) => id);
  const { data = [] } = useQuery({
    queryKey: ['troubled', ids],
    queryFn: () => listTroubledAmong(ids),
    placeholderData: keepPreviousData,
    refetchInterval: SLOW_MS,
  });
  return data;
}
