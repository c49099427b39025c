import { Injectable } from '@nestjs/common';
import sql, { empty, raw, type Sql } from 'sql-template-tag';
import {
  type EnvironmentView,
  notFound,
  type Page,
  type PageQuery,
  type ProjectView,
  type Refusal,
} from '#contracts';
import { ambiguous, outOfScope, type Scope } from '#domain';
import { ENVIRONMENT_PATH } from '../apps/scope.js';
import { Database } from '../database/database.js';
import { andIf, page } from '../database/fragments.js';
import { EnvironmentRow, ProjectRow } from './rows.js';

export type FoundEnvironment = EnvironmentRow & { path: string };

/** A granted app shows its environment, though not its siblings. */
const environmentInScope = ({ organizationId, grant }: Scope): Sql => sql`
  environments.organization_id = ${organizationId}
  ${andIf(
    grant,
    ({ projects, environments, apps }) => sql`(
      environments.project_id = ANY(${projects}) OR environments.id = ANY(${environments})
      OR environments.id IN (SELECT environment_id FROM apps WHERE id = ANY(${apps})))`,
  )}`;

const projectInScope = (scope: Scope): Sql => sql`
  projects.organization_id = ${scope.organizationId}
  ${andIf(
    scope.grant,
    ({ projects }) => sql`(projects.id = ANY(${projects})
      OR projects.id IN (SELECT project_id FROM environments WHERE ${environmentInScope(scope)}))`,
  )}`;

/** Until the transaction ends: `keep` holds off a deletion, and `delete` holds off all who would keep it. */
type Lock = 'none' | 'keep' | 'delete';

const locking = (table: 'projects' | 'environments', lock: Lock): Sql =>
  lock === 'none' ? empty : raw(`FOR ${lock === 'keep' ? 'KEY SHARE' : 'UPDATE'} OF ${table}`);

@Injectable()
export class Projects {
  constructor(private readonly database: Database) {}

  async list(scope: Scope, { limit, cursor }: PageQuery): Promise<Page<ProjectView>> {
    const found = await this.projects(
      scope,
      sql`${andIf(cursor, (id) => sql`id < ${id}`)} ORDER BY id DESC LIMIT ${limit + 1}`,
    );
    return page(found, limit, ({ id }) => id);
  }

  /** By id or by name. */
  async find(scope: Scope, ref: string, lock: Lock = 'none'): Promise<ProjectView | Refusal> {
    const [found] = await this.projects(
      scope,
      sql`AND ${ref} IN (id, name) ORDER BY id = ${ref} DESC LIMIT 1 ${locking('projects', lock)}`,
    );
    return found ?? notFound('project');
  }

  async named(scope: Scope, name: string): Promise<ProjectView | undefined> {
    return (await this.projects(scope, sql`AND name = ${name}`))[0];
  }

  /** By id, by path, or by a name that is unique within the scope. */
  async findEnvironment(
    scope: Scope,
    ref: string,
    lock: Lock = 'none',
  ): Promise<FoundEnvironment | Refusal> {
    const found = await this.environments(
      scope,
      sql`AND ${ref} IN (environments.id, environments.name, ${ENVIRONMENT_PATH}) LIMIT 10 ${locking('environments', lock)}`,
    );
    const one = found.length === 1 ? found[0] : found.find(({ id }) => id === ref);
    if (one) return one;
    if (found.length === 0) return outOfScope(scope, 'environment');
    return ambiguous(found.map(({ path }) => path).sort());
  }

  /** Keeps the answer true until the transaction ends. */
  async isProjectNameFree(organizationId: string, name: string): Promise<boolean> {
    await this.database.lock(`names:${organizationId}`);
    return !(await this.database.table(ProjectRow).existsBy({ organizationId, name }));
  }

  /** Keeps the answer true until the transaction ends. */
  async isEnvironmentNameFree(projectId: string, name: string): Promise<boolean> {
    await this.database.lock(`names:${projectId}`);
    return !(await this.database.table(EnvironmentRow).existsBy({ projectId, name }));
  }

  async add(project: ProjectRow): Promise<void> {
    await this.database.table(ProjectRow).insert(project);
  }

  async rename(id: string, name: string): Promise<void> {
    await this.database.table(ProjectRow).update({ id }, { name });
  }

  async remove(id: string): Promise<void> {
    await this.database.table(ProjectRow).delete({ id });
  }

  async addEnvironment(environment: EnvironmentRow): Promise<void> {
    await this.database.table(EnvironmentRow).insert(environment);
  }

  async updateEnvironment(id: string, changes: Partial<EnvironmentRow>): Promise<void> {
    await this.database.table(EnvironmentRow).update({ id }, changes);
  }

  async removeEnvironment(id: string): Promise<void> {
    await this.database.table(EnvironmentRow).delete({ id });
  }

  private async projects(scope: Scope, rest: Sql): Promise<ProjectView[]> {
    const projects = await this.database.rows<Omit<ProjectRow, 'organizationId'>>(sql`
      SELECT id, name, created_at AS "createdAt" FROM projects
      WHERE ${projectInScope(scope)} ${rest}`);
    const environments = await this.environments(
      scope,
      sql`AND project_id = ANY(${projects.map(({ id }) => id)}) ORDER BY environments.id`,
    );
    return projects.map(({ id, name, createdAt }) => ({
      id,
      name,
      environments: environments.filter(({ projectId }) => projectId === id).map(environmentView),
      createdAt: createdAt.toISOString(),
    }));
  }

  private environments(scope: Scope, rest: Sql): Promise<FoundEnvironment[]> {
    return this.database.rows(sql`
      SELECT environments.id, environments.organization_id AS "organizationId",
        project_id AS "projectId", environments.name, protected,
        health_incidents AS "healthIncidents", open_plans AS "openPlans",
        environments.created_at AS "createdAt", ${ENVIRONMENT_PATH} AS path
      FROM environments JOIN projects ON projects.id = project_id
      WHERE ${environmentInScope(scope)} ${rest}`);
  }
}

export const environmentView = (row: EnvironmentRow): EnvironmentView => ({
  id: row.id,
  projectId: row.projectId,
  name: row.name,
  protected: row.protected,
  healthIncidents: row.healthIncidents,
  openPlans: row.openPlans,
  createdAt: row.createdAt.toISOString(),
});
