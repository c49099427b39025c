import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useLocation } from 'react-router';
import { isRefusal, nullIfMissing } from '../api/client';

/** Asks what the link in the address is good for, before anything is typed. Null if it does not work. */
export function useOneTimeLink<Offer>(
  kind: string,
  preview: (token: string) => Promise<Offer>,
): { token: string; query: UseQueryResult<Offer | null> } {
  const token = useLocation().hash.slice(1);
  const query = useQuery({
    queryKey: [kind, token],
    // A 400 is a link that was damaged on its way.
    queryFn: () =>
      token
        ? preview(token).catch((error: unknown) =>
            isRefusal(error, 400) ? null : nullIfMissing(error),
          )
        : null,
    // Using the link must not turn its page into a refusal, but coming back to it must.
    staleTime: 'static',
    gcTime: 0,
    refetchInterval: false,
  });
  return { token, query };
}
