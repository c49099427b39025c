import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import type { operations } from '../api/schema';

type Clusters = operations['list_clusters']['responses'][200]['content']['application/json'];

export const useClusters = (): UseQueryResult<Clusters> =>
  useQuery({
    queryKey: ['clusters'],
    queryFn: () => answer(api.GET('/clusters')),
    refetchInterval: false,
  });
