import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { answer, api } from '../api/client';
import { ProcessFields, readProcess } from '../apps/process-fields';
import { Form } from '../forms/form';
import { paths } from '../paths';
import { Panel } from '../ui/panel';
import { PlaceFields, readPlace } from './place-fields';

export function AddProcess(): ReactNode {
  const navigate = useNavigate();
  return (
    <Panel
      title="Run a process"
      description="It first runs when you deploy it, so you can set its env vars before."
      padded
    >
      <Form
        submit="Add app"
        send={(fields) =>
          answer(
            api.POST('/apps', {
              body: {
                ...readPlace(fields),
                name: fields.text('name'),
                runtime: { kind: 'process', ...readProcess(fields) },
              },
            }),
          )
        }
        onDone={({ id }) => void navigate(paths.app(id))}
      >
        <TextInput
          name="name"
          label="Name"
          placeholder="web"
          maxLength={63}
          autoCapitalize="off"
          required
        />
        <PlaceFields />
        <ProcessFields />
      </Form>
    </Panel>
  );
}
