import { SimpleGrid, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { Description } from '../api/types';
import { useApp } from '../apps/app-page';
import { EditButton, edited } from '../forms/editing';
import { DialogButton } from '../forms/form-dialog';
import { NoteField } from '../forms/note-field';
import { NumberField } from '../forms/number-field';

const QUANTITIES = [
  { name: 'cpuRequest', label: 'CPU request', side: 'requests', unit: 'cpu' },
  { name: 'cpuLimit', label: 'CPU limit', side: 'limits', unit: 'cpu' },
  { name: 'memoryRequest', label: 'Memory request', side: 'requests', unit: 'memory' },
  { name: 'memoryLimit', label: 'Memory limit', side: 'limits', unit: 'memory' },
] as const;

export function ScaleButton({ replicas }: { replicas: number }): ReactNode {
  const app = useApp();
  return (
    <DialogButton
      label="Scale"
      title={`Scale ${app.name}`}
      submit="Scale"
      send={(fields) =>
        api.POST('/apps/{id}/actions', {
          ...byId(app.id),
          body: {
            action: 'scale',
            replicas: fields.number('replicas'),
            note: fields.optional('note'),
          },
        })
      }
    >
      <NumberField
        name="replicas"
        label="Replicas"
        description="Under an autoscaler, its minimum or its maximum is moved to this."
        defaultValue={replicas}
        min={1}
        allowDecimal={false}
        required
        data-autofocus
      />
      <NoteField />
    </DialogButton>
  );
}

type Container = Description['containers'][number];

export function ResizeButton({ container: shown }: { container: Container }): ReactNode {
  const app = useApp();
  const { name: container, resources } = shown;
  const load = async (): Promise<Container | undefined> => {
    const { containers } = await answer(api.GET('/apps/{id}/description', byId(app.id)));
    return containers.find(({ name }) => name === container);
  };
  return (
    <EditButton
      edits={edited(shown, load, (each) => each.resources)}
      label="Resize"
      title={`Resize ${container}`}
      submit="Resize"
      send={(fields) =>
        api.POST('/apps/{id}/actions', {
          ...byId(app.id),
          body: {
            action: 'resize',
            container,
            ...Object.fromEntries(QUANTITIES.map(({ name }) => [name, fields.optional(name)])),
            note: fields.optional('note'),
          },
        })
      }
    >
      <Text>The instances are replaced. A field that is left empty stays as it is.</Text>
      <SimpleGrid cols={2}>
        {QUANTITIES.map(({ name, label, side, unit }) => (
          <TextInput
            key={name}
            name={name}
            label={label}
            placeholder={unit === 'cpu' ? 'Such as 500m' : 'Such as 512Mi'}
            defaultValue={resources?.[side]?.[unit]}
            autoCapitalize="off"
          />
        ))}
      </SimpleGrid>
      <NoteField />
    </EditButton>
  );
}
