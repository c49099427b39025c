import { Checkbox, PasswordInput, Text, TextInput } from '@mantine/core';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import type { Model } from '../api/types';
import { EditButton, edited } from '../forms/editing';
import type { Fields } from '../forms/fields';
import { DialogButton } from '../forms/form-dialog';
import { MayChange } from '../session/may-change';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { listModels, useModels } from './models';
import { Spend } from './spend';

export function ModelsTab(): ReactNode {
  const add = (
    <DialogButton
      label="Add model"
      button={{ variant: 'filled' }}
      title="Add a model"
      submit="Add model"
      send={(fields) =>
        api.POST('/models', {
          body: {
            ...readNames(fields),
            baseUrl: fields.text('baseUrl'),
            apiKey: fields.optional('apiKey'),
          },
        })
      }
    >
      <ModelFields />
    </DialogButton>
  );
  return (
    <>
      <Panel
        title="Models"
        description="A connection with the Caller role uses those in its grant, and never sees their keys."
        actions={<MayChange>{add}</MayChange>}
      >
        <Loaded query={useModels()}>
          {(models) =>
            models.length === 0 ? (
              <Empty icon={Sparkles} title="No models">
                Add one from any server that speaks OpenAI's API.
              </Empty>
            ) : (
              <Rows>
                {models.map((model) => (
                  <ModelRow key={model.id} model={model} />
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Panel>
      <Spend />
    </>
  );
}

function ModelRow({ model }: { model: Model }): ReactNode {
  const { id, name, baseUrl, upstreamModel, hasApiKey } = model;
  const save = (fields: Fields): Promise<unknown> => {
    const typed = fields.text('baseUrl');
    const ifEmpty = hasApiKey && !fields.checked('noApiKey') ? undefined : null;
    const apiKey = fields.optional('apiKey') ?? ifEmpty;
    const body = { ...readNames(fields), baseUrl: typed === baseUrl ? undefined : typed, apiKey };
    return api.PATCH('/models/{id}', { ...byId(id), body });
  };
  return (
    <Row
      title={name}
      detail={`${upstreamModel} at ${baseUrl}`}
      actions={
        <MayChange>
          <EditButton
            edits={edited(
              model,
              async () => (await listModels()).find((each) => each.id === id),
              (all) => all,
            )}
            label="Edit"
            title={`Edit ${name}`}
            submit="Save"
            send={save}
          >
            <ModelFields of={model} />
          </EditButton>
          <DialogButton
            label="Delete"
            title={`Delete ${name}`}
            submit="Delete"
            danger
            send={() => api.DELETE('/models/{id}', byId(id))}
          >
            <Text>Callers lose it at once. Its spend stays on record.</Text>
          </DialogButton>
        </MayChange>
      }
    />
  );
}

function ModelFields({ of }: { of?: Model }): ReactNode {
  return (
    <>
      <TextInput
        name="name"
        label="Name"
        description="What callers pass as the model."
        defaultValue={of?.name}
        maxLength={100}
        required
      />
      <TextInput
        name="baseUrl"
        type="url"
        label="Base URL"
        placeholder="https://api.openai.com/v1"
        defaultValue={of?.baseUrl}
        required
      />
      <TextInput
        name="upstreamModel"
        label="Upstream model"
        description="What the upstream is asked for. Empty for the name."
        defaultValue={of?.upstreamModel}
        maxLength={200}
      />
      <PasswordInput
        name="apiKey"
        label="API key"
        description={
          of?.hasApiKey
            ? 'Empty keeps the stored one, unless the URL changes.'
            : 'It is never shown again.'
        }
        autoComplete="new-password"
      />
      {of?.hasApiKey && <Checkbox name="noApiKey" label="Remove the key" />}
    </>
  );
}

function readNames(fields: Fields): Pick<Model, 'name' | 'upstreamModel'> {
  const name = fields.text('name');
  return { name, upstreamModel: fields.optional('upstreamModel') ?? name };
}
