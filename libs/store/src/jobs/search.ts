import sql, { type Sql } from 'sql-template-tag';
import { lastPathOf } from '../apps/scope.js';
import { agentName } from '../database/fragments.js';

/** In either case. */
export const contains = (text: Sql, search: string): Sql =>
  sql`strpos(lower(${text}), lower(${search})) > 0`;

/** Who asked for the row of `jobs`, and who approved it, as people are shown them. */
export const ACTOR_NAMES = sql`concat_ws(' ', jobs.state #>> '{actor,agent}', jobs.state #>> '{actor,connection,name}',
  ${agentName(sql`jobs.state #>> '{actor,agent}'`, sql`jobs.state #>> '{actor,connection,name}'`)},
  CASE jobs.state #>> '{actor,type}' WHEN 'system' THEN 'Belay' WHEN 'external' THEN 'another source' END,
  jobs.state #>> '{actor,name}', jobs.state #>> '{approval,by,name}')`;

const SEARCHED = sql`concat_ws(' ', jobs.id, jobs.state ->> 'note', jobs.state ->> 'summary', ${ACTOR_NAMES},
  jobs.state #>> '{release,version}', CASE WHEN jobs.state -> 'hold' IS NOT NULL THEN 'on hold' END)`;

export const jobContains = (search: string): Sql => contains(SEARCHED, search);

/** Deleted apps too. Each app's path is made once, however many jobs it has. */
export const appContains = (organizationId: string, search: string): Sql => sql`jobs.app_id IN (
  SELECT id FROM (
    SELECT DISTINCT app_id AS id FROM jobs WHERE organization_id = ${organizationId} OFFSET 0
  ) AS known WHERE ${contains(lastPathOf(sql`known.id`), search)})`;
