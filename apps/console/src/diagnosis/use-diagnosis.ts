import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api, byId } from '../api/client';
import type { App, Diagnosis } from '../api/types';

/** A diagnosis reads every instance's log, so it is asked for less often than the rest. */
export const useDiagnosis = ({ id, job }: App, everyMs: number): UseQueryResult<Diagnosis> =>
  useQuery({
    // What was found before a job ended no longer holds, and its repair must not be offered again.
    queryKey: ['diagnosis', id, job?.id, job?.endedAt],
    queryFn: () => answer(api.GET('/apps/{id}/diagnosis', byId(id))),
    refetchInterval: everyMs,
  });
