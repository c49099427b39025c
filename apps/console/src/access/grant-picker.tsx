import { MultiSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Grant } from '../api/types';
import { AppsPicker, PICKER } from '../apps/apps-picker';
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
  return (
    <Stack gap="xs">
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="xs">
        <MultiSelect
          {...PICKER}
          label="Projects"
          error={error?.message}
          data={all.map(({ id, name }) => ({ value: id, label: name }))}
          value={value.projects}
          onChange={(projects) => onChange({ ...value, projects })}
        />
        <MultiSelect
          {...PICKER}
          label="Environments"
          data={environmentsOf(all).map(({ id, path }) => ({ value: id, label: path }))}
          value={value.environments}
          onChange={(environments) => onChange({ ...value, environments })}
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
