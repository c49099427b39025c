import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../api/client';
import { allPages } from '../api/pages';
import { SLOW_MS } from '../api/query-client';
import type { Environment, Project } from '../api/types';

/** The API's own defaults are those of the first release, so that scripts go on as before. */
export const NEW_ENVIRONMENT = { healthIncidents: true, openPlans: 10 };

const listProjects = (): Promise<Project[]> =>
  allPages((cursor) => api.GET('/projects', { params: { query: { cursor, limit: 200 } } }));

export function useProjects(): UseQueryResult<Project[]> {
  return useQuery({ queryKey: ['projects'], queryFn: listProjects, refetchInterval: SLOW_MS });
}

export const environmentsOf = (projects: Project[]): (Environment & { path: string })[] =>
  projects.flatMap(({ name, environments }) =>
    environments.map((environment) => ({ ...environment, path: `${name}/${environment.name}` })),
  );
