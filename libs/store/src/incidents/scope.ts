import sql, { raw, type Sql } from 'sql-template-tag';
import type { CheckSettings } from '#contracts';
import { addressFor, type Scope } from '#domain';
import { appInScope } from '../apps/scope.js';
import { andIf } from '../database/fragments.js';

/** People also see the rows of an app that has been deleted. */
export const rowInScope = (table: 'checks' | 'incidents', scope: Scope): Sql => sql`
  ${raw(table)}.organization_id = ${scope.organizationId}
  ${andIf(
    scope.grant,
    () =>
      sql`EXISTS (SELECT FROM apps WHERE apps.id = ${raw(table)}.app_id AND ${appInScope(scope)})`,
  )}`;

export const settingsFor = <Settings extends CheckSettings>(
  scope: Scope,
  settings: Settings,
): Settings => ({ ...settings, url: addressFor(scope, settings.url) });
