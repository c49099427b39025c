import { ActionIcon, Badge, Button, Menu, Text, Textarea } from '@mantine/core';
import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { answer, api, byId } from '../api/client';
import type { EnvVars } from '../api/types';
import { FormDialog } from '../forms/form-dialog';
import { NoteField } from '../forms/note-field';
import { useAction } from '../forms/use-action';
import { MayChange } from '../session/may-change';
import { Row } from '../ui/rows';
import { announceApplied } from './applied';
import { questionAbout, SECRET_TEXT } from './pair-fields';

interface Props {
  appId: string;
  variable: EnvVars['items'][number];
  lockedNames: string[];
}

type Marks = Partial<Pick<Props['variable'], 'plain' | 'locked'>>;

export const markVariable = (id: string, name: string, body: Marks): Promise<EnvVars> =>
  answer(api.PATCH('/apps/{id}/env/{name}', { params: { path: { id, name } }, body }));

/** Asked afresh, since somebody may have set a name while the dialog was open. */
export async function namesSetIn(appId: string): Promise<string[]> {
  const { items, fromConfigMaps = [] } = await answer(api.GET('/apps/{id}/env', byId(appId)));
  return [...items, ...fromConfigMaps].map(({ name }) => name);
}

export function VariableRow({
  appId,
  variable,
  lockedNames,
  envVersion,
}: Props & { envVersion: number }): ReactNode {
  const { name, plain, locked, database, from, source } = variable;
  const reveal = useAction(async () => {
    const { value } = await answer(
      api.POST('/apps/{id}/env/{name}/reveal', { params: { path: { id: appId, name } } }),
    );
    return { value, envVersion };
  });
  // A value from before the last change may no longer be true.
  const value = reveal.data?.envVersion === envVersion ? reveal.data.value : undefined;
  return (
    <Row
      title={
        <>
          <Text span ff="monospace" fz={13} fw={500}>
            {name}
          </Text>
          {source !== 'app' && <Badge>From {database ?? from}</Badge>}
          {plain && <Badge>Plain</Badge>}
          {locked && <Badge>Locked</Badge>}
        </>
      }
      detail={
        <Text inherit ff="monospace" style={{ whiteSpace: 'pre-wrap' }}>
          {value === '' ? <i>empty</i> : (value ?? '••••••')}
        </Text>
      }
      actions={
        <MayChange>
          {source !== 'cluster' && (
            <>
              <Button
                variant="default"
                size="xs"
                loading={reveal.isPending}
                onClick={() => (value === undefined ? reveal.mutate() : reveal.reset())}
              >
                {value === undefined ? 'Reveal' : 'Hide'}
              </Button>
              <VariableMenu appId={appId} variable={variable} lockedNames={lockedNames} />
            </>
          )}
          {/* What the cluster supplies is not Belay's to show or change, only to mask. */}
          {from?.startsWith('ConfigMap ') && (
            <MarkButton appId={appId} name={name} isPlain={plain} />
          )}
        </MayChange>
      }
    />
  );
}

function VariableMenu({ appId, variable, lockedNames }: Props): ReactNode {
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

export function MarkButton({
  appId,
  name,
  isPlain,
}: {
  appId: string;
  name: string;
  isPlain?: boolean;
}): ReactNode {
  const mark = useAction(() => markVariable(appId, name, { plain: !isPlain }));
  const word = isPlain ? 'secret' : 'plain';
  return (
    <Button
      variant="default"
      size="xs"
      aria-label={`Mark ${name} ${word}`}
      loading={mark.isPending}
      onClick={() => mark.mutate()}
    >
      Mark {word}
    </Button>
  );
}
