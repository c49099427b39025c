import { useQuery } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import { count } from '../ui/count';

const EVERY_MS = 10_000;

/** One sentence on the unmatched alerts that are firing, if there are any. */
export function useUnmatchedLine(): string | undefined {
  const { data } = useQuery({
    queryKey: ['unmatched-firing'],
    queryFn: () =>
      answer(api.GET('/unmatched-alerts', { params: { query: { status: 'firing', limit: 200 } } })),
    refetchInterval: EVERY_MS,
  });
  const firing = data?.items.length;
  if (!firing) return undefined;
  return `${data?.next ? 'At least ' : ''}${count(firing, 'unmatched alert')} ${firing === 1 ? 'is' : 'are'} firing`;
}
