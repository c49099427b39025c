import { Checkbox, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Runtime } from '../api/types';
import type { Fields } from '../forms/fields';
import { NumberField } from '../forms/number-field';
import { BoundsFields, readBounds } from '../repairs/bounds-fields';
import { ProcessFields, readProcess } from './process-fields';
import { timingsOf } from './timings';

type Kubernetes = Extract<Runtime, { kind: 'kubernetes' }>;

export function AllowManagedField({ allowed }: { allowed?: boolean }): ReactNode {
  return (
    <Checkbox
      name="allowManaged"
      label="Act even where a controller may undo it"
      description="Otherwise Belay refuses what Argo CD, Flux, KEDA or an operator would put back."
      defaultChecked={allowed}
    />
  );
}

export function RuntimeFields({ of }: { of: Runtime }): ReactNode {
  return (
    <>
      {of.kind === 'process' ? (
        <ProcessFields of={of} />
      ) : (
        <>
          <TextInput
            name="container"
            label="Container"
            placeholder="The workload's default"
            defaultValue={of.container}
          />
          <Checkbox
            name="pausesSyncs"
            label="Pause Argo CD or Flux for a change that they would undo"
            description="The sync then stays paused until git has caught up, or a person resumes it."
            defaultChecked={of.gitops === 'pause'}
          />
          <AllowManagedField allowed={of.allowManaged} />
        </>
      )}
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        {timingsOf(of).map(({ name, ...field }) => (
          <NumberField
            key={name}
            name={name}
            {...field}
            defaultValue={(of as Kubernetes)[name]}
            required
          />
        ))}
      </SimpleGrid>
      {of.kind === 'kubernetes' && <BoundsFields of={of} />}
    </>
  );
}

/** What has no field stays as it was. */
export function readRuntime(fields: Fields, before: Runtime): Runtime {
  const timing = Object.fromEntries(
    timingsOf(before).map(({ name }) => [name, fields.number(name)]),
  );
  if (before.kind === 'process') return { ...before, ...timing, ...readProcess(fields, before) };
  return {
    ...before,
    ...timing,
    container: fields.optional('container'),
    allowManaged: fields.checked('allowManaged'),
    gitops: fields.checked('pausesSyncs') ? 'pause' : undefined,
    ...readBounds(fields),
  };
}
