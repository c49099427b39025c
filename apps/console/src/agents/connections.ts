import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useOutletContext } from 'react-router';
import { api } from '../api/client';
import { allPages } from '../api/pages';
import type { Connection } from '../api/types';
import { count } from '../ui/count';
import type { StatusLook } from '../ui/status';

export const CONNECTION_STATUSES: Record<Connection['status'], StatusLook> = {
  active: { tone: 'good', label: 'Active' },
  frozen: { tone: 'bad', label: 'Frozen' },
  suspended: { tone: 'warn', label: 'Suspended' },
  revoked: { tone: 'idle', label: 'Revoked' },
};

/** All of them: the API has no filter, and a frozen one must never hide on a later page. */
export function useConnections(): UseQueryResult<Connection[]> {
  return useQuery({
    queryKey: ['connections'],
    queryFn: () =>
      allPages((cursor) => api.GET('/connections', { params: { query: { cursor, limit: 200 } } })),
  });
}

/** The connection whose page this tab is on. */
export const useConnection = (): Connection => useOutletContext();

export const awaitsLift = ({ frozenAt, status }: Connection): boolean =>
  frozenAt !== null && status !== 'revoked';

export const freezeCause = (passedLimit: Connection['passedLimit']): string =>
  `It went past its limit of ${count(passedLimit ?? 0, 'change')} in an hour.`;
