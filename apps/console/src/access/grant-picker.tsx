import { MultiSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Grant } from '../api/types';
import { AppsPicker, PICKER } from '../apps/apps-picker';
import { useOptions } from '../names/options';
import { environmentsOf, useProjects } from '../projects/projects';

export const NO_GRANT: Grant = { projects: [], environments: [], apps: [], models: [] };

export const isEmpty = ({ projects, environments, apps }: Grant): boolean =>
  projects.length + environments.length + apps.length === 0;

interface Props {
  value: Grant;
  onChange: (value: Grant) => void;
}

export function GrantPicker({ value, onChange }: Props): ReactNode {
  const { data: all = [], error } = useProjects();
  const projects = useOptions(
    all.map(({ id, name }) => ({ value: id, label: name })),
    value.projects,
  );
  const environments = useOptions(
    environmentsOf(all).map(({ id, path }) => ({ value: id, label: path })),
    value.environments,
  );
  return (
    <Stack gap="xs">
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="xs">
        <MultiSelect
          {...PICKER}
          label="Projects"
          error={error?.message}
          data={projects}
          value={value.projects}
          onChange={(ids) => onChange({ ...value, projects: ids })}
        />
        <MultiSelect
          {...PICKER}
          label="Environments"
          data={environments}
          value={value.environments}
          onChange={(ids) => onChange({ ...value, environments: ids })}
        />
      </SimpleGrid>
      <AppsPicker value={value.apps} onChange={(apps) => onChange({ ...value, apps })} />
      <Text size="xs" c="dimmed">
        {isEmpty(value)
          ? 'With nothing picked, the agent sees no app.'
          : 'A project or an environment also covers the apps that are added to it later.'}
      </Text>
    </Stack>
  );
}
