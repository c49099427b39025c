import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, nullIfMissing } from '../api/client';
import type { EnvChange } from '../api/types';
import { ChangeRow } from '../env/change-row';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Rows } from '../ui/rows';

const SHOWN = 10;

interface Entry {
  appId: string;
  change: EnvChange;
}

export function useEnvChangesBy(connectionId: string): UseQueryResult<Entry[]> {
  return useQuery({
    queryKey: ['agent-env-changes', connectionId],
    queryFn: () => changesBy(connectionId),
    refetchInterval: 5000,
  });
}

/** The agent's latest env changes on any app, each with its Undo. Nothing if it made none. */
export function AgentEnvChanges({ connectionId }: { connectionId: string }): ReactNode {
  const query = useEnvChangesBy(connectionId);
  return (
    <Loaded query={query}>
      {(entries) =>
        entries.length > 0 && (
          <Panel title="Latest env changes">
            <Rows>
              {entries.slice(0, SHOWN).map((entry) => (
                <ChangeRow key={`${entry.appId} ${entry.change.envVersion}`} {...entry} namesApp />
              ))}
            </Rows>
          </Panel>
        )
      }
    </Loaded>
  );
}

/** The audit log says which apps to look at. Jobs would not: a stopped app's change has none. */
async function changesBy(connection: string): Promise<Entry[]> {
  const query = { connection, tool: 'set_env_vars', outcome: 'succeeded' } as const;
  const calls = await answer(api.GET('/audit', { params: { query } }));
  const appIds = new Set(calls.items.flatMap(({ target }) => target ?? []));
  const entries = await Promise.all([...appIds].map(changesOf));
  return entries
    .flat()
    .filter(({ change: { actor } }) => actor.type === 'agent' && actor.connection.id === connection)
    .sort((a, b) => b.change.at.localeCompare(a.change.at));
}

async function changesOf(appId: string): Promise<Entry[]> {
  const page = await answer(
    api.GET('/apps/{id}/env/changes', { params: { path: { id: appId } } }),
  ).catch(nullIfMissing);
  const changes = page?.items ?? [];
  return changes.map((change) => ({ appId, change }));
}
