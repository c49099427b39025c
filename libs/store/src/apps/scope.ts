import sql, { type Sql } from 'sql-template-tag';
import { andIf } from '../database/fragments.js';

/** A `Scope`, or the columns that hold one. */
export interface SqlScope {
  organizationId: string | Sql;
  grant?: Record<'projects' | 'environments' | 'apps', string[] | Sql>;
}

/**
 * The grant, in the one place where it is enforced: true of the rows of `apps` within a scope. A
 * granted app brings its previews.
 */
export const appInScope = ({ organizationId, grant }: SqlScope): Sql => sql`
  apps.organization_id = ${organizationId}
  ${andIf(
    grant,
    ({ projects, environments, apps }) => sql`(
      apps.id = ANY(${apps}) OR apps.environment_id = ANY(${environments})
      OR apps.project_id = ANY(${projects}) OR apps.parent_id = ANY(${apps}))`,
  )}`;

export const APPS_IN_PLACE = sql`apps
  JOIN environments ON environments.id = apps.environment_id
  JOIN projects ON projects.id = apps.project_id`;

export const ENVIRONMENT_PATH = sql`projects.name || '/' || environments.name`;

export const APP_PATH = sql`${ENVIRONMENT_PATH} || '/' || apps.name`;

/** An app's path. A deleted app has no view, but its events still hold its last name and its place. */
export const lastPathOf = (appId: Sql): Sql => sql`coalesce(
  (SELECT ${APP_PATH} FROM ${APPS_IN_PLACE} WHERE apps.id = ${appId}),
  concat_ws('/', (
    SELECT ${ENVIRONMENT_PATH} FROM events
    JOIN environments ON environments.id = data ->> 'environmentId'
    JOIN projects ON projects.id = environments.project_id
    WHERE stream_id = ${appId} AND version = 1
  ), (
    SELECT data ->> 'name' FROM events
    WHERE stream_id = ${appId} AND type IN ('app.created', 'app.updated') AND data -> 'name' IS NOT NULL
    ORDER BY version DESC LIMIT 1
  )))`;
