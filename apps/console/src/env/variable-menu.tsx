import { ActionIcon, Menu, Text, Textarea } from '@mantine/core';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { answer, api, byId } from '../api/client';
import { FormDialog } from '../forms/form-dialog';
import { NoteField } from '../forms/note-field';
import { useAction } from '../forms/use-action';
import { announceApplied } from './applied';
import { questionAbout, SECRET_TEXT } from './pair-fields';
import { type Marks, markVariable, type Variable } from './variables';

interface Props {
  appId: string;
  variable: Variable;
  lockedNames: string[];
}

export function VariableMenu({ appId, variable, lockedNames }: Props): ReactNode {
  const { name, plain, locked, source } = variable;
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  const mark = useAction((marks: Marks) => markVariable(appId, name, marks));
  // A lock holds in any letter case, so it may stand under another spelling.
  const unlock = useAction(async () => {
    for (const each of lockedNames) {
      if (each.toUpperCase() === name.toUpperCase())
        await markVariable(appId, each, { locked: false });
    }
  });
  const attached = source !== 'app';
  return (
    <>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon variant="default" size={30} aria-label={`More for ${name}`}>
            <Ellipsis size={14} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item disabled={attached} onClick={() => setDialog('edit')}>
            Change the value
          </Menu.Item>
          <Menu.Item onClick={() => (locked ? unlock.mutate() : mark.mutate({ locked: true }))}>
            {locked ? 'Unlock' : 'Lock against agents'}
          </Menu.Item>
          <Menu.Item onClick={() => mark.mutate({ plain: !plain })}>
            {plain ? 'Mark secret: mask it in logs' : 'Mark plain: show it in logs'}
          </Menu.Item>
          <Menu.Item disabled={attached} onClick={() => setDialog('remove')}>
            Remove
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <FormDialog
        opened={dialog === 'edit'}
        onClose={close}
        title={`Change ${name}`}
        submit="Save"
        confirm={(fields) => questionAbout([{ name, value: fields.text('value') }], [])}
        send={(fields) =>
          answer(
            api.PATCH('/apps/{id}/env', {
              ...byId(appId),
              body: { set: [{ name, value: fields.text('value') }], note: fields.optional('note') },
            }),
          )
        }
        onDone={announceApplied}
      >
        <Textarea
          {...SECRET_TEXT}
          name="value"
          label="New value"
          rows={3}
          resize="vertical"
          data-autofocus
        />
        <NoteField />
      </FormDialog>
      <FormDialog
        opened={dialog === 'remove'}
        onClose={close}
        title={`Remove ${name}`}
        submit="Remove"
        danger
        send={(fields) =>
          answer(
            api.PATCH('/apps/{id}/env', {
              ...byId(appId),
              body: { remove: [name], note: fields.optional('note') },
            }),
          )
        }
        onDone={announceApplied}
      >
        <Text>A running app restarts without it. You can undo this under Recent changes.</Text>
        <NoteField />
      </FormDialog>
    </>
  );
}
