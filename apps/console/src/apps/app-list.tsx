import { Badge, Button, Text } from '@mantine/core';
import { Boxes, Plus } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { ByLine } from '../actors/by-line';
import { api } from '../api/client';
import { usePages } from '../api/pages';
import type { operations } from '../api/schema';
import type { ListedApp } from '../api/types';
import { causeLabel } from '../diagnosis/finding';
import { useTroubledAmong } from '../diagnosis/use-troubled';
import { JOB_KINDS, JOB_STATUSES } from '../jobs/words';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { LinkRow } from '../ui/rows';
import { Ago } from '../ui/time';
import { AppStatus } from './app-status';

export function AddAppButton(): ReactNode {
  return (
    <MayChange>
      <Button component={Link} to="/apps/new" size="xs" leftSection={<Plus size={14} />}>
        Add app
      </Button>
    </MayChange>
  );
}

/** Apps, under their project and environment. */
export function AppList({
  filter,
}: {
  filter: NonNullable<operations['list_apps']['parameters']['query']>;
}): ReactNode {
  const pages = usePages(['apps', filter], (cursor) =>
    api.GET('/apps', { params: { query: { ...filter, cursor } } }),
  );
  const troubled = useTroubledAmong(pages.data ?? []);
  const causeOf = (app: ListedApp): ListedApp['cause'] =>
    app.cause ?? troubled.find(({ id }) => id === app.id)?.cause;
  const empty =
    (filter.search ?? filter.environmentId ?? filter.state ?? filter.unwell ?? filter.troubled) ? (
      <Empty icon={Boxes} title="No app matches" />
    ) : (
      <Empty icon={Boxes} title="No apps yet" action={<AddAppButton />}>
        Run a process on this machine, or adopt workloads from a cluster.
      </Empty>
    );
  return (
    <Paged pages={pages} empty={empty}>
      {(apps) =>
        [...byPlace(apps)].map(([place, group]) => (
          <Fragment key={place}>
            <Text component="li" px="md" py={6} size="xs" fw={500} c="dimmed" bg="var(--ground)">
              {place}
              {group[0]?.protected && ' · protected'}
            </Text>
            {group.map((app) => (
              <AppRow key={app.id} app={{ ...app, cause: causeOf(app) }} />
            ))}
          </Fragment>
        ))
      }
    </Paged>
  );
}

function byPlace(apps: ListedApp[]): Map<string, ListedApp[]> {
  const places = new Map<string, ListedApp[]>();
  for (const app of apps) {
    const place = app.path.split('/', 2).join(' / ');
    places.set(place, [...(places.get(place) ?? []), app]);
  }
  return places;
}

function AppRow({ app }: { app: ListedApp }): ReactNode {
  const { job } = app;
  return (
    <LinkRow
      to={paths.app(app.id)}
      title={app.name}
      detail={
        job ? (
          <>
            {JOB_KINDS[job.kind]} <ByLine actor={job.actor} approval={job.approval} />
            {job.status !== 'succeeded' && ` · ${JOB_STATUSES[job.status].label}`}
          </>
        ) : (
          'No jobs yet'
        )
      }
      facts={
        <>
          {app.cause && <Badge>{causeLabel(app.cause)}</Badge>}
          {app.held && <Badge>On hold</Badge>}
          <AppStatus app={app} hasFinding={Boolean(app.cause)} />
          <Ago time={job?.createdAt ?? app.createdAt} />
        </>
      }
    />
  );
}
