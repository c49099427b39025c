import { useQuery } from '@tanstack/react-query';
import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { answer, api } from '../api/client';
import { usePages } from '../api/pages';
import { SLOW_MS } from '../api/query-client';
import { useApp } from '../apps/app-page';
import { NotSeen } from '../diagnosis/not-seen';
import { Empty } from '../ui/empty';
import { Filters, SearchFilter, useFilter } from '../ui/filters';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { ChangeRow } from './change-row';

export function TimelineTab(): ReactNode {
  const { id: app } = useApp();
  const { data } = useQuery({
    queryKey: ['timeline-gaps', app],
    queryFn: () => answer(api.GET('/changes', { params: { query: { app, limit: 1 } } })),
    refetchInterval: SLOW_MS,
  });
  return (
    <>
      <NotSeen gaps={data?.notSeen} />
      <Timeline app={app} />
    </>
  );
}

/** @param app without it, every app's changes */
export function Timeline({ app }: { app?: string }): ReactNode {
  const [search] = useFilter('search');
  const pages = usePages(['changes', app, search], (cursor) =>
    api.GET('/changes', { params: { query: { app, search, cursor, limit: 20 } } }),
  );
  return (
    <>
      {!app && (
        <Filters>
          <SearchFilter label="Search by app or who" />
        </Filters>
      )}
      <Panel>
        <Paged
          pages={pages}
          empty={
            <Empty icon={GitCompareArrows} title={search ? 'No change matches' : 'No changes yet'}>
              What changes how an app runs shows here, whether it came through Belay or not.
            </Empty>
          }
        >
          {(changes) =>
            changes.map((change) => (
              <ChangeRow key={`${change.appId} ${change.id}`} change={change} />
            ))
          }
        </Paged>
      </Panel>
    </>
  );
}
