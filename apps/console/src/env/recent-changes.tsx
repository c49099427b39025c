import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { usePages } from '../api/pages';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { ChangeRow } from './change-row';

export function RecentChanges({ appId: id }: { appId: string }): ReactNode {
  const pages = usePages(['env-changes', id], (cursor) =>
    api.GET('/apps/{id}/env/changes', { params: { path: { id }, query: { cursor, limit: 10 } } }),
  );
  return (
    <Panel title="Recent changes">
      <Paged pages={pages} empty={<Empty icon={History} title="No changes yet" />}>
        {(changes) =>
          changes.map((change) => <ChangeRow key={change.envVersion} appId={id} change={change} />)
        }
      </Paged>
    </Panel>
  );
}
