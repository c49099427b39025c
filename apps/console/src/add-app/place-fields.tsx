import { Autocomplete, SimpleGrid } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Fields } from '../forms/fields';
import { NEW_ENVIRONMENT, useProjects } from '../projects/projects';

/** The project and environment that an app goes in. */
export function PlaceFields(): ReactNode {
  const { data: projects = [] } = useProjects();
  const [project, setProject] = useState('');
  const environments = projects.find(({ name }) => name === project)?.environments ?? [];
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      <Autocomplete
        name="project"
        label="Project"
        description="Pick one, or name a new one."
        data={projects.map(({ name }) => name)}
        limit={50}
        value={project}
        onChange={setProject}
        maxLength={63}
        required
      />
      <Autocomplete
        name="environment"
        label="Environment"
        description="Pick one, or name a new one."
        placeholder="production"
        data={environments.map(({ name }) => name)}
        maxLength={63}
        required
      />
    </SimpleGrid>
  );
}

/** The API makes the two along with what goes in them, so a refusal leaves neither. */
export const readPlace = (
  fields: Fields,
): { environmentId: string; createEnvironment: typeof NEW_ENVIRONMENT } => ({
  environmentId: `${fields.text('project').trim()}/${fields.text('environment').trim()}`,
  createEnvironment: NEW_ENVIRONMENT,
});
