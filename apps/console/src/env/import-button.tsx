import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { Button, FileButton, List, Modal, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { answer, api, byId } from '../api/client';
import type { EnvPreview } from '../api/types';
import { Form } from '../forms/form';
import { NoteField } from '../forms/note-field';
import { useAction } from '../forms/use-action';
import { Callout } from '../ui/callout';
import { count } from '../ui/count';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { Status, type StatusLook } from '../ui/status';
import { announceApplied } from './applied';
import { SECRET_TEXT } from './pair-fields';

const DIFFERENCES: Record<EnvPreview['variables'][number]['difference'], StatusLook> = {
  added: { tone: 'good', label: 'Added' },
  changed: { tone: 'warn', label: 'Changed' },
  unchanged: { tone: 'idle', label: 'Unchanged' },
};

export function ImportButton({ appId }: { appId: string }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" size="xs" onClick={open}>
        Import .env
      </Button>
      <Modal
        title="Import a .env file"
        size="lg"
        opened={opened}
        onClose={close}
        closeOnClickOutside={false}
      >
        <Import appId={appId} onDone={close} />
      </Modal>
    </>
  );
}

function Import({ appId, onDone }: { appId: string; onDone: () => void }): ReactNode {
  const [text, setText] = useState('');
  const [preview, setPreview] = useState<EnvPreview>();
  // It reads UTF-8, and UTF-16 with a byte-order mark. The preview names any line that it could not read.
  const read = useAction(async (file: File) => legacyHookDecode(await file.arrayBuffer()), setText);

  if (!preview) {
    return (
      <Form
        key="paste"
        submit="Preview"
        incomplete={!text.trim()}
        send={() =>
          answer(api.POST('/apps/{id}/env-file/preview', { ...byId(appId), body: { text } }))
        }
        onDone={setPreview}
        secondary={
          <FileButton onChange={(file) => file && read.mutate(file)}>
            {(props) => (
              <Button variant="default" {...props}>
                Choose a file
              </Button>
            )}
          </FileButton>
        }
      >
        <Textarea
          {...SECRET_TEXT}
          label="Contents"
          description="Nothing is saved until you have seen the difference."
          placeholder="NAME=value"
          rows={10}
          value={text}
          onChange={({ currentTarget }) => setText(currentTarget.value)}
          data-autofocus
        />
      </Form>
    );
  }

  const changes = preview.variables.filter(({ difference }) => difference !== 'unchanged').length;
  return (
    <Form
      key="save"
      submit={`Save ${count(changes, 'variable')}`}
      incomplete={changes === 0 || preview.problems.length > 0}
      send={(fields) =>
        answer(
          api.POST('/apps/{id}/env-file', {
            ...byId(appId),
            body: { text, note: fields.optional('note') },
          }),
        )
      }
      onDone={(saved) => {
        announceApplied(saved);
        onDone();
      }}
      secondary={
        <Button variant="default" onClick={() => setPreview(undefined)} autoFocus>
          Back
        </Button>
      }
    >
      <Difference preview={preview} />
      <NoteField />
    </Form>
  );
}

function Difference({ preview }: { preview: EnvPreview }): ReactNode {
  const { problems, warnings, variables } = preview;
  return (
    <>
      <Remarks tone="bad" title="Mend these lines first" remarks={problems} />
      <Remarks tone="warn" title="Look at these lines" remarks={warnings} />
      {variables.length > 0 && (
        <Panel>
          <Rows>
            {variables.map(({ name, line, difference }) => (
              <Row
                key={line}
                title={
                  <Text span ff="monospace" fz={13}>
                    {name}
                  </Text>
                }
                facts={<Status {...DIFFERENCES[difference]} />}
              />
            ))}
          </Rows>
        </Panel>
      )}
      <Text c="dimmed">Variables that the file does not name stay as they are.</Text>
    </>
  );
}

interface RemarksProps {
  tone: 'bad' | 'warn';
  title: string;
  remarks: EnvPreview['problems'];
}

function Remarks({ tone, title, remarks }: RemarksProps): ReactNode {
  if (remarks.length === 0) return null;
  return (
    <Callout tone={tone} title={title}>
      <List size="sm">
        {remarks.map(({ line, message }) => (
          <List.Item key={`${line} ${message}`}>
            {line > 0 && `Line ${line}: `}
            {message}
          </List.Item>
        ))}
      </List>
    </Callout>
  );
}
