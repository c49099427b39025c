import sql, { type Sql } from 'sql-template-tag';
import type { AppEvent } from '#contracts';
import { type App, appNotification, evolveApp, isOpen, type Job, namesOf } from '#domain';
import { json } from '../database/fragments.js';
import type { Applied, StreamKind } from '../events/stream.js';
import { APP_UPCASTS } from './upcasts.js';

type AppliedToApp = Applied<App, AppEvent>;

export const APPS: StreamKind<App, AppEvent> = {
  table: 'apps',
  views: ['jobs', 'env_changes'],
  stateVersion: 5,
  upcasts: APP_UPCASTS,
  first: 'app.created',
  evolve: evolveApp,
  notification: appNotification,
  project: (applied) => [
    ...applied.slice(-1).map(appRow),
    ...jobRows(applied),
    ...applied.flatMap(envChangeRow),
  ],
};

function appRow({ state: app, version }: AppliedToApp): Sql {
  if (app.deleted) return sql`DELETE FROM apps WHERE id = ${app.id}`;
  return sql`
    INSERT INTO apps (id, organization_id, project_id, environment_id, name, parent_id, version, state, state_version)
    VALUES (${app.id}, ${app.organizationId}, ${app.projectId}, ${app.environmentId}, ${app.name},
      ${app.preview?.parentId ?? null}, ${version}, ${json(app)},
      ${APPS.stateVersion})
    ON CONFLICT (id) DO UPDATE
    SET name = excluded.name, version = excluded.version, state = excluded.state`;
}

/** One statement for each job, as these events left it. Its place in history never moves. */
function jobRows(applied: AppliedToApp[]): Sql[] {
  const jobs = new Map<string, { app: App; job: Job; position: number }>();
  for (const { event, state: app, version } of applied) {
    if (!event.type.startsWith('job.') || !app.job) continue;
    jobs.set(app.job.id, {
      app,
      job: app.job,
      position: jobs.get(app.job.id)?.position ?? version,
    });
  }
  return [...jobs.values()].map(
    ({ app, job, position }) => sql`
      INSERT INTO jobs (id, organization_id, app_id, position, open, created_at, state)
      VALUES (${job.id}, ${app.organizationId}, ${app.id}, ${position}, ${isOpen(job)},
        ${job.createdAt}, ${json(job)})
      ON CONFLICT (id) DO UPDATE SET open = excluded.open, state = excluded.state`,
  );
}

function envChangeRow({ event, state: app }: AppliedToApp): Sql[] {
  if (event.type !== 'env.changed') return [];
  const { envVersion, kind, undoes = null, jobId = null, note = null, actor, at } = event;
  const by = { actor, approval: event.approval ?? null };
  const { after, undoesByName } = event;
  const back = (kind === 'undo' || kind === 'reversal') && { restored: after, undoesByName };
  const entry = { envVersion, kind, ...namesOf(after), undoes, ...back, jobId, note, ...by, at };
  return [
    sql`
      INSERT INTO env_changes (app_id, env_version, organization_id, entry, before)
      VALUES (${app.id}, ${envVersion}, ${app.organizationId}, ${json(entry)}, ${json(event.before)})`,
  ];
}
