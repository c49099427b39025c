import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { SLOW_MS } from '../api/query-client';
import type { Member } from '../api/types';

export const listMembers = async (): Promise<Member[]> => (await answer(api.GET('/members'))).items;

export function useMembers(): UseQueryResult<Member[]> {
  return useQuery({
    queryKey: ['members'],
    queryFn: listMembers,
    refetchInterval: SLOW_MS,
  });
}
