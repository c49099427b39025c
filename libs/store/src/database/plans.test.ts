import sql, { raw } from 'sql-template-tag';
import type { Scope } from '#domain';
import { useDatabase } from '../../../../test/support/database.js';
import { Apps } from '../apps/apps.js';
import { AuditChains } from '../audit/audit-chains.js';
import { AuditLog } from '../audit/audit-log.js';
import { APPS } from '../apps/app-streams.js';
import { Wallets } from '../billing/wallets.js';
import { EnvChanges } from '../env/env-changes.js';
import { SecretValues } from '../env/secret-values.js';
import { EventStore } from '../events/event-store.js';
import { Checks } from '../incidents/checks.js';
import { OpenIncidents } from '../incidents/open-incidents.js';
import { JobLeases } from '../jobs/job-leases.js';
import { Jobs } from '../jobs/jobs.js';
import { AdoptedApps } from '../kubernetes/adopted-apps.js';
import { Principals } from '../members/principals.js';
import { Outbox } from '../notifications/outbox.js';
import { Previews } from '../previews/previews.js';
import { Changes } from '../timeline/changes.js';
import { Timelines } from '../timeline/timelines.js';
import type { Database } from './database.js';

// A plan is judged by what it costs: the rows that PostgreSQL itself counts as read.

const ROWS = 3000;
/** A page of ten and its joins. A scan of any one large table reads far more. */
const MOST_ROWS_READ = 100;

const FILL = `
  INSERT INTO organizations VALUES ('org', 'Org', true, now());
  INSERT INTO users VALUES ('usr', 'a@example.com', 'A', '', now());
  INSERT INTO members VALUES ('org', 'usr', 'owner', now());
  CREATE TEMPORARY TABLE numbers AS SELECT n FROM generate_series(1, ${ROWS}) AS n;
  INSERT INTO projects SELECT 'prj' || n, 'org', 'p' || n, now() FROM numbers;
  INSERT INTO environments
    SELECT 'env' || n, 'org', 'prj' || n, 'e', false, now() FROM numbers;
  INSERT INTO connections (id, organization_id, revoked, version, state_version, state)
    SELECT 'con' || n, 'org', false, 1, 1, '{"createdBy": "usr"}' FROM numbers;
  INSERT INTO keys (id, organization_id, connection_id, hash, hint, read_only, status, created_at)
    SELECT 'key' || n, 'org', 'con' || n, 'hash' || n, '', false, 'active', now() FROM numbers;
  INSERT INTO apps (id, organization_id, project_id, environment_id, name, version, state_version, state)
    SELECT 'app' || n, 'org', 'prj' || n % 1000 + 1, 'env' || n % 1000 + 1, 'a' || n, 1,
      ${APPS.stateVersion},
      jsonb_build_object('id', 'app' || n, 'job', '{"actor": {"connection": {"id": "con1"}}}'::jsonb, 'runtime',
        jsonb_build_object('kind', 'kubernetes', 'cluster', 'live', 'namespace', 'shop', 'workload', 'a' || n))
    FROM numbers;
  INSERT INTO observations SELECT 'app' || n, 'org', 'healthy', '[]', now() FROM numbers;
  INSERT INTO jobs (id, organization_id, app_id, position, open, created_at, state)
    SELECT 'job' || n, 'org', 'app' || n % 100, n, n = 1, now(),
      jsonb_build_object('id', 'job' || n, 'actor', '{"connection": {"id": "con1"}}'::jsonb)
    FROM numbers;
  INSERT INTO job_leases SELECT 'app' || n, 'job' || n, 1, 1, now() FROM numbers;
  INSERT INTO secret_values (id, organization_id, app_id, env_version, name, sealed, by_agent, plain)
    SELECT 'val' || n, 'org', 'app' || n, 1, 'A', '', false, false FROM numbers;
  INSERT INTO audit (organization_id, call_id, at, actor, connection_id, tool, outcome, duration_ms,
      count, position)
    SELECT 'org', 'call' || n, now(), '{}', 'con' || n % 100, 'get_app', 'succeeded', 1, 1,
      CASE WHEN n < ${ROWS} THEN n END
    FROM numbers;
  INSERT INTO timelines SELECT 'app' || n, 'org', 1, 'spec' || n, '{}', ARRAY['at' || n], '' FROM numbers;
  INSERT INTO specs SELECT 'app' || n, 'spec' || n, 'org', 'sealed' || n, now() FROM numbers;
  INSERT INTO changes (id, organization_id, app_id, kind, at, to_spec, sealed_sample)
    SELECT 'chg' || n, 'org', 'app' || n % 1000, 'outside', now(), 'spec' || n, '' FROM numbers;
  INSERT INTO env_changes SELECT 'app' || n % 100, n, 'org', '{"kind": "set", "set": [], "removed": []}', '{}' FROM numbers;
  INSERT INTO checks (id, organization_id, app_id, settings, sealed, tally)
    SELECT 'chk' || n, 'org', 'app' || n, '{"url": "http://web/"}', '', jsonb_build_object('failingSince', now()) FROM numbers;
  INSERT INTO incidents (id, organization_id, app_id, check_id, source, open, version, state_version, state)
    SELECT 'inc' || n, 'org', 'app' || n, 'chk' || n, 'check', true, 1, 1, jsonb_build_object('id', 'inc' || n, 'failingSince', now()) FROM numbers;
  UPDATE apps SET parent_id = 'gone' WHERE id = 'app9';
  UPDATE apps SET state = state || '{"state": "unpaid"}' WHERE id = 'app10';
  ANALYZE`;

const held = useDatabase();
beforeAll(() => held.database.run(raw(FILL)));

const person: Scope = { organizationId: 'org' };
const agent: Scope = {
  ...person,
  grant: { projects: ['prj8'], environments: [], apps: [], models: [] },
};
const app = { id: 'app7', organizationId: 'org' };
const namespace = { clusters: ['alias', 'live'], namespace: 'shop' };
const page = { limit: 10 };

type Read = (database: Database) => Promise<unknown>;

/** With what each must find. These keep one plan for all values. */
const PREPARED: [string, Read, object][] = [
  ['signing in', (db) => new Principals(db).byKeyHash('hash7'), { caller: { keyId: 'key7' } }],
  [
    'the access of a command',
    (db) =>
      new Principals(db).of({
        type: 'agent',
        organizationId: 'org',
        connectionId: 'con7',
        keyId: 'key7',
      }),
    { type: 'agent' },
  ],
  ...['app7', 'a7', 'p8/e/a7'].flatMap((ref): [string, Read, object][] => [
    [`an agent's ${ref}`, (db) => new Apps(db).find(agent, ref), { app: { id: 'app7' } }],
    [`a person's ${ref}`, (db) => new Apps(db).find(person, ref), { app: { id: 'app7' } }],
  ]),
  [
    'locking an app',
    (db) => new EventStore(db, new Outbox(db)).lock(APPS, 'org', 'app7'),
    { state: { id: 'app7' } },
  ],
  ["an app's secrets", (db) => new SecretValues(db).index(app), { ids: ['val7'] }],
  ['a job', (db) => new Jobs(db).find(agent, 'job107'), { id: 'job107' }],
  ["an app's history", (db) => new Jobs(db).ofApp(agent, 'app7', page), { items: { length: 10 } }],
  [
    "an app's env history",
    (db) => new EnvChanges(db).list(agent, app, page),
    { items: { length: 10 } },
  ],
  ["an app's values", (db) => new SecretValues(db).find(app, ['val7']), [{ id: 'val7' }]],
  ["an app's timeline", (db) => new Timelines(db).find(app), { head: { goodSpecId: 'spec7' } }],
  ['a spec', (db) => new Timelines(db).spec(app, 'spec7'), { sealed: 'sealed7' }],
  [
    "an app's changes",
    (db) => new Changes(db).list(agent, { appId: 'app7', limit: 3 }),
    { items: { length: 3 } },
  ],
  ['a log sample', (db) => new Changes(db).sampleBefore(app, new Date()), { sealed: '' }],
  ["an app's checks", (db) => new Checks(db).ofApp(agent, 'app7'), [{ id: 'chk7' }]],
  ["an app's failing checks", (db) => new Checks(db).failing('app7'), [{ confirmed: true }]],
  ["an app's open incidents", (db) => new OpenIncidents(db).ofChecks('app7'), [{ id: 'inc7' }]],
];

/** Planned anew for their values each time. */
const UNPREPARED: [string, Read, object][] = [
  ["an agent's apps", (db) => new Apps(db).list(agent, page), { items: { length: 3 } }],
  ["a person's apps", (db) => new Apps(db).list(person, page), { items: { length: 10 } }],
  ['all history', (db) => new Jobs(db).all(person, page), { items: { length: 10 } }],
  ['the audit log', (db) => new AuditLog(db).list('org', page), { items: { length: 10 } }],
  [
    "a connection's audit rows",
    (db) => new AuditLog(db).list('org', { ...page, connection: 'con7' }),
    { items: { length: 10 } },
  ],
  ['the rows to seal', (db) => new AuditChains(db).unsealed(2000), [{ callId: `call${ROWS}` }]],
  ['the previews to delete', (db) => new Previews(db).due(), [{ id: 'app9' }]],
  [
    'the apps to bill',
    (db) => new Wallets(db).appsToBill(new Date().toISOString()),
    [{ app: { id: 'app10' } }],
  ],
  ["a namespace's organization", (db) => new AdoptedApps(db).holders(namespace), ['org']],
  ["a workload's app", (db) => new AdoptedApps(db).claims(namespace, 'a7'), [{ appId: 'app7' }]],
  ['the jobs to sweep', (db) => new JobLeases(db).orphans(), [{ jobId: 'job1' }]],
];

async function rowsReadSoFar() {
  await held.database.run(sql`SELECT pg_stat_force_next_flush()`);
  const total = await held.database.row<{ rows: number }>(sql`
    SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables)::integer
      + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)::integer AS rows`);
  return total!.rows;
}

describe.each([
  ['force_custom_plan', [...PREPARED, ...UNPREPARED]],
  ['force_generic_plan', PREPARED],
])('%s', (mode, reads) => {
  // The embedded database has one session, so this holds for every query.
  beforeAll(() => held.database.run(raw(`SET plan_cache_mode = ${mode}`)));

  test.each(reads)('%s reads few rows', async (_name, read, found) => {
    const before = await rowsReadSoFar();
    expect(await read(held.database)).toMatchObject(found);
    const count = (await rowsReadSoFar()) - before;
    expect(count).toBeGreaterThan(0);
    expect(count).toBeLessThanOrEqual(MOST_ROWS_READ);
  });
});

test('agents that ask together each get only what is theirs', async () => {
  const [apps, principals] = [new Apps(held.database), new Principals(held.database)];
  const granted = (app: string): Scope => ({
    ...person,
    grant: { projects: [], environments: [], apps: [app], models: [] },
  });
  expect(
    await Promise.all([
      apps.find(granted('app1'), 'app2'),
      apps.find(granted('app2'), 'app2'),
      apps.find({ ...granted('app2'), organizationId: 'other' }, 'app2'),
      apps.find(granted('app1'), 'a1'),
      ...['hash2', 'unknown', 'hash1'].map(
        async (hash) => (await principals.byKeyHash(hash))?.caller,
      ),
    ]),
  ).toMatchObject([
    { reason: 'grant' },
    { app: { id: 'app2' } },
    { reason: 'grant' },
    { app: { id: 'app1' } },
    { keyId: 'key2' },
    undefined,
    { keyId: 'key1' },
  ]);
});
