import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useLocation } from 'react-router';
import { answer, api } from '../api/client';
import type { SignInMethods } from '../api/types';

/** How a trip to the identity provider ended, if this page is where it led back to. */
export const useOutcome = (): string | undefined =>
  /^#sso=([a-z-]{1,50})$/.exec(useLocation().hash)?.[1];

export const fetchSignInMethods = (outcome?: string): Promise<SignInMethods> =>
  answer(api.GET('/sign-in-methods', { params: { query: { outcome } } }));

export function useSignInMethods(outcome?: string): UseQueryResult<SignInMethods> {
  return useQuery({
    queryKey: ['sign-in-methods', outcome],
    queryFn: () => fetchSignInMethods(outcome),
    staleTime: 'static',
    refetchInterval: ({ state }) => (state.data ? false : 2000),
  });
}

export const thisPage = (): string => location.pathname + location.search;

/** Leaves for the provider. With an invitation it leads to the overview, and else back to this page. */
export async function signInAtProvider(invitation?: string): Promise<void> {
  const body = { returnTo: invitation ? '/' : thisPage(), invitation };
  location.assign((await answer(api.POST('/sso/sign-in', { body }))).redirectTo);
}

export async function signInAgain(): Promise<void> {
  const body = { returnTo: thisPage() };
  location.assign((await answer(api.POST('/sso/confirm', { body }))).redirectTo);
}
