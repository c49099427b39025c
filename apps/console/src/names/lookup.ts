import { useQuery, type UseQueryOptions } from '@tanstack/react-query';
import DataLoader from 'dataloader';
import { answer, api } from '../api/client';
import { SLOW_MS } from '../api/query-client';
import type { Named } from '../api/types';
import { paths } from '../paths';

interface Kind {
  /** What to call one whose name has gone with it. */
  gone: string;
  path: (named: Named) => string;
}

/** By the prefix of their ids. */
const KINDS: Record<string, Kind> = {
  app: { gone: 'an unknown app', path: ({ id }) => paths.app(id) },
  prj: { gone: 'a deleted project', path: () => '/settings/projects' },
  env: { gone: 'a deleted environment', path: ({ id }) => `/apps?environment=${id}` },
  con: { gone: 'an unknown agent', path: ({ id }) => paths.agent(id) },
  usr: { gone: 'a former member', path: () => '/settings/members' },
  inv: { gone: 'a closed invitation', path: () => '/settings/members' },
  key: { gone: 'an unknown key', path: ({ id }) => paths.audit({ target: id }) },
  chn: { gone: 'a deleted channel', path: () => '/settings/channels' },
  mdl: { gone: 'a deleted model', path: () => '/settings/models' },
  src: { gone: 'a deleted alert source', path: () => '/settings/alert-sources' },
  rule: { gone: 'a deleted adoption rule', path: () => '/settings/projects' },
  chk: { gone: 'a deleted check', path: ({ appId }) => `${paths.app(appId ?? '')}/checks` },
  job: { gone: 'an unknown job', path: ({ id, appId }) => paths.job({ id, appId: appId ?? '' }) },
  chg: { gone: 'an old change', path: ({ appId }) => `${paths.app(appId ?? '')}/timeline` },
  inc: { gone: 'an old incident', path: ({ id }) => paths.incident(id) },
  plan: { gone: 'an unknown plan', path: ({ id }) => paths.plan(id) },
};

export const ID_PATTERN = `\\b(?:${Object.keys(KINDS).join('|')})_[0-9a-z]{26}\\b`;

export const isId = (text: string): boolean => new RegExp(`^${ID_PATTERN}$`).test(text);

const kindOf = (id: string): Kind | undefined => KINDS[id.slice(0, id.indexOf('_'))];

/** A page of rows asks for all its names in one request. */
const loader = new DataLoader<string, Named | null>(
  async (ids) => {
    const { items } = await answer(api.GET('/names', { params: { query: { ids: ids.join() } } }));
    return ids.map((id) => items.find((named) => named.id === id) ?? null);
  },
  { cache: false, maxBatchSize: 100 },
);

export interface Label {
  text: string;
  /** Where it is shown, unless it is gone. */
  to?: string;
  appId?: string;
}

async function labelOf(id: string): Promise<Label> {
  const [kind, named] = [kindOf(id), isId(id) ? await loader.load(id) : null];
  if (!kind || !named) return { text: kind?.gone ?? id };
  if (named.deleted) return { text: `${named.name} (deleted)` };
  return { text: named.name, to: kind.path(named), appId: named.appId ?? undefined };
}

export const labelQuery = (id: string): UseQueryOptions<Label> => ({
  queryKey: ['name', id],
  queryFn: () => labelOf(id),
  staleTime: SLOW_MS,
  refetchInterval: SLOW_MS,
});

export const LOADING: Label = { text: '…' };

export const useLabel = (id: string): Label => useQuery(labelQuery(id)).data ?? LOADING;
