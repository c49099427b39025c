import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api, byId } from '../api/client';
import type { App, Diagnosis } from '../api/types';

/** A diagnosis reads every instance's log, so it is asked for less often than the rest. */
export const useDiagnosis = ({ id }: App, everyMs: number): UseQueryResult<Diagnosis> =>
  useQuery({
    queryKey: ['diagnosis', id],
    queryFn: () => answer(api.GET('/apps/{id}/diagnosis', byId(id))),
    refetchInterval: everyMs,
  });
