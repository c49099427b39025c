import sql from 'sql-template-tag';
import { connectToServer, JobLeases, migrate } from '#store';
import { PostgresServer } from '../support/postgres.js';
import { query } from '../support/shapes.js';
import { eventually } from '../support/wait.js';
import { own } from './support/owned.js';

let postgres: PostgresServer;
beforeAll(async () => void (postgres = await PostgresServer.create()));
afterAll(() => postgres.close());

test('a replica that asks for a job while its worker reports on it waits, and causes no deadlock', async () => {
  const [worker, other] = [
    own(await connectToServer(postgres.url, { withQueue: false })),
    own(await connectToServer(postgres.url, { withQueue: false })),
  ];
  await migrate(worker);
  await query(
    postgres.url,
    `INSERT INTO organizations (id, name, is_first, created_at) VALUES ('org', 'Org', true, now());
    INSERT INTO projects (id, organization_id, name, created_at) VALUES ('prj', 'org', 'shop', now());
    INSERT INTO environments (id, organization_id, project_id, name, protected, created_at) VALUES ('env', 'org', 'prj', 'live', false, now());
    INSERT INTO apps (id, organization_id, project_id, environment_id, name, version, state, state_version) VALUES ('app', 'org', 'prj', 'env', 'web', 1, '{}', 1);
    INSERT INTO jobs (id, organization_id, app_id, position, open, created_at, state) VALUES ('job', 'org', 'app', 1, true, now(), '{}')`,
  );
  const task = { organizationId: 'org', appId: 'app', jobId: 'job' };
  const { fence } = (await new JobLeases(worker).acquire(task))!;

  let begin!: () => void;
  const asked = new Promise<void>((resolve) => (begin = resolve)).then(() =>
    new JobLeases(other).acquire(task),
  );
  // What a report of progress does, in its order.
  const reported = worker.transaction(async () => {
    await worker.run(sql`SELECT FROM apps WHERE id = 'app' FOR UPDATE`);
    await new JobLeases(worker).isCurrent('app', fence);
    begin();
    await eventually(async () =>
      expect(await query(postgres.url, 'SELECT FROM pg_locks WHERE NOT granted')).toHaveLength(1),
    );
    await worker.run(sql`UPDATE jobs SET open = false`);
  });
  expect(await Promise.all([asked, reported])).toEqual([undefined, undefined]);
});
