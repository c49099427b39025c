import sql from 'sql-template-tag';
import type { AppEvent } from '#contracts';
import { useDatabase } from '../../../../test/support/database.js';
import { APPS } from '../apps/app-streams.js';
import { migrate, requireCurrentSchema } from '../database/schema.js';
import { newId } from '../ids.js';
import { Outbox } from '../notifications/outbox.js';
import { EventStore } from './event-store.js';
import { rebuildViews } from './rebuild-views.js';
import { STREAM_KINDS } from './stream-kinds.js';
import { Stream } from './stream.js';

const held = useDatabase();
const store = () => new EventStore(held.database, new Outbox(held.database));
const lock = (id: string) => held.database.transaction(() => store().lock(APPS, 'org', id));

beforeAll(() =>
  held.database.run(sql`
    INSERT INTO organizations (id, name, is_first, created_at) VALUES ('org', 'Org', true, now());
    INSERT INTO projects (id, organization_id, name, created_at) VALUES ('prj', 'org', 'shop', now());
    INSERT INTO environments (id, organization_id, project_id, name, protected, created_at)
    VALUES ('env', 'org', 'prj', 'production', false, now())`),
);

async function givenApp(later: AppEvent[] = [], kind = APPS) {
  const appId = newId('app');
  const place = { appId, organizationId: 'org', projectId: 'prj', environmentId: 'env' };
  const runtime = { kind: 'process', command: ['x'], settleSeconds: 3, deadlineSeconds: 300 };
  const stream = new Stream(kind);
  for (const event of [{ type: 'app.created', ...place, name: appId, runtime }, ...later]) {
    stream.append({
      ...(event as AppEvent),
      actor: { type: 'system' },
      at: '2026-01-01T00:00:00.000Z',
    });
  }
  await held.database.transaction(() => store().append([stream], newId('call')));
  return appId;
}

const storeAs = (id: string, version: number) =>
  held.database.run(sql`UPDATE apps SET state = '{}', state_version = ${version} WHERE id = ${id}`);

test('the history of deleted apps is replayed too, though no state gives its version', async () => {
  const { database } = held;
  const jobId = newId('job');
  await givenApp([
    { type: 'job.accepted', jobId, kind: 'delete', state: 'deleting' },
    { type: 'app.deleted' },
  ]);
  await database.run(sql`UPDATE jobs SET state = '{}'`);
  await migrate(database);
  expect(await database.rows(sql`SELECT state ->> 'id' AS id FROM jobs`)).toEqual([{ id: jobId }]);
});

test('a state of an older version is not used, until migrating has replayed it', async () => {
  const { database } = held;
  const id = await givenApp();
  const { state } = (await lock(id))!;
  await storeAs(id, APPS.stateVersion - 1);

  await expect(lock(id)).rejects.toThrow('Another release');
  await expect(requireCurrentSchema(database)).rejects.toThrow('belay admin migrate');
  expect(await migrate(database)).toEqual({ migrations: [], replayed: ['apps'] });
  expect((await lock(id))!.state).toEqual(state);
  expect(await migrate(database)).toEqual({ migrations: [], replayed: [] });
});

test('a state of a newer version is neither used nor replayed', async () => {
  const { database } = held;
  const id = await givenApp();
  await storeAs(id, APPS.stateVersion + 1);

  await expect(lock(id)).rejects.toThrow('Another release');
  await expect(requireCurrentSchema(database)).rejects.toThrow('A newer Belay');
  await expect(migrate(database)).rejects.toThrow('A newer Belay');
  await rebuildViews(database);
});

test('an event passes through the upcasts that came after it was written, and no others', async () => {
  const appending = (suffix: string) => ({
    toNext: (data: { name?: string }) => ({ name: data.name + suffix }),
  });
  const withUpcasts = (...suffixes: string[]) => ({
    ...APPS,
    upcasts: { ...APPS.upcasts, 'app.updated': suffixes.map(appending) },
  });
  const [first, second, third] = [withUpcasts(), withUpcasts('-2'), withUpcasts('-2', '-3')];
  const ids = [];
  for (const kind of [first, second, third]) {
    ids.push(await givenApp([{ type: 'app.updated', name: `v${ids.length + 1}` }], kind));
  }

  await rebuildViews(held.database, [third]);
  const names = [];
  for (const id of ids) names.push((await lock(id))!.state.name);
  expect(names).toEqual(['v1-2-3', 'v2-3', 'v3']);
  await expect(rebuildViews(held.database, [second])).rejects.toThrow('A newer Belay');
});

// Version 0.1 leaves the column out, and a row that it wrote after the migration would keep this version from starting.
test('a state is of version 1 by default only where that is still its version', async () => {
  const withDefault = await held.database.rows<{ name: string }>(sql`
    SELECT table_name AS name FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_name = 'state_version' AND column_default IS NOT NULL`);
  const unchanged = STREAM_KINDS.filter(({ stateVersion }) => stateVersion === 1);
  expect(withDefault.map(({ name }) => name).toSorted()).toEqual(
    unchanged.map(({ table }) => table).toSorted(),
  );
});
