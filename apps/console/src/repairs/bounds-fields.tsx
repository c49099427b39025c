import { Checkbox, Fieldset, SimpleGrid, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Runtime } from '../api/types';
import type { Fields } from '../forms/fields';
import { NumberField } from '../forms/number-field';

type RepairSettings = Pick<
  Extract<Runtime, { kind: 'kubernetes' }>,
  'bounds' | 'allowPastMigrations'
>;

export function BoundsFields({
  of: { bounds = {}, allowPastMigrations },
}: {
  of: RepairSettings;
}): ReactNode {
  return (
    <Fieldset legend="What a responder may do unasked" miw={0}>
      <Text size="xs" c="dimmed" mb="xs">
        Where a bound is empty: half to twice what a person or the manifest last set.
      </Text>
      <SimpleGrid cols={2} mb="md">
        <NumberField
          name="minReplicas"
          label="Fewest replicas"
          defaultValue={bounds.minReplicas}
          min={1}
          allowDecimal={false}
        />
        <NumberField
          name="maxReplicas"
          label="Most replicas"
          defaultValue={bounds.maxReplicas}
          min={1}
          allowDecimal={false}
        />
        <TextInput
          name="maxCpu"
          label="Most CPU"
          placeholder="Such as 2"
          defaultValue={bounds.maxCpu}
          autoCapitalize="off"
        />
        <TextInput
          name="maxMemory"
          label="Most memory"
          placeholder="Such as 2Gi"
          defaultValue={bounds.maxMemory}
          autoCapitalize="off"
        />
      </SimpleGrid>
      <Checkbox
        name="allowPastMigrations"
        label="Restore past migrations"
        description="Tick it if older versions can run on data that newer ones have written."
        defaultChecked={allowPastMigrations}
      />
    </Fieldset>
  );
}

export function readBounds(fields: Fields): RepairSettings {
  const bounds = {
    minReplicas: fields.number('minReplicas'),
    maxReplicas: fields.number('maxReplicas'),
    maxCpu: fields.optional('maxCpu'),
    maxMemory: fields.optional('maxMemory'),
  };
  return {
    bounds: Object.values(bounds).some((bound) => bound !== undefined) ? bounds : undefined,
    allowPastMigrations: fields.checked('allowPastMigrations') || undefined,
  };
}
