import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../api/client';
import { allPages } from '../api/pages';
import { SLOW_MS } from '../api/query-client';
import type { Model } from '../api/types';

export const listModels = (): Promise<Model[]> =>
  allPages((cursor) => api.GET('/models', { params: { query: { cursor, limit: 200 } } }));

export const useModels = (): UseQueryResult<Model[]> =>
  useQuery({
    queryKey: ['models'],
    queryFn: listModels,
    refetchInterval: SLOW_MS,
  });
