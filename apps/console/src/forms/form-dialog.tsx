import { Button, type ButtonProps, Modal, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { Form, type FormProps } from './form';

interface DialogProps<Result> extends FormProps<Result> {
  title: string;
  wide?: boolean;
  /** What takes the form's place when it is sent, such as a key that is shown once. */
  outcome?: (result: Result) => ReactNode;
}

interface Opening {
  opened: boolean;
  onClose: () => void;
}

export function FormDialog<Result>({
  title,
  wide,
  opened,
  ...content
}: DialogProps<Result> & Opening): ReactNode {
  return (
    // A stray tap beside it must not lose what was typed, or a key that is shown once.
    <Modal
      title={title}
      size={wide ? 'lg' : 'md'}
      opened={opened}
      onClose={content.onClose}
      closeOnClickOutside={false}
    >
      {/* It stays on show while it fades, and must not be sent again meanwhile. */}
      <div inert={!opened}>
        <Content {...content} />
      </div>
    </Modal>
  );
}

function Content<Result>({
  outcome,
  onClose,
  onDone,
  ...form
}: Omit<DialogProps<Result> & Opening, 'title' | 'opened'>): ReactNode {
  const [shown, show] = useState<ReactNode>();
  if (shown) {
    return (
      <Stack>
        {shown}
        <Button ml="auto" onClick={onClose} autoFocus>
          Done
        </Button>
      </Stack>
    );
  }
  const finish = (result: Result): void => {
    const next = outcome?.(result);
    if (next) show(next);
    else onClose();
    onDone?.(result);
  };
  const cancel = (
    <Button variant="default" onClick={onClose}>
      Cancel
    </Button>
  );
  return <Form {...form} onDone={finish} secondary={cancel} />;
}

/** A button, and the dialog that it opens. */
export function DialogButton<Result>({
  label,
  button,
  ...dialog
}: DialogProps<Result> & { label: string; button?: ButtonProps }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button
        variant="default"
        size="xs"
        c={dialog.danger ? 'var(--bad)' : undefined}
        {...button}
        onClick={open}
      >
        {label}
      </Button>
      <FormDialog {...dialog} opened={opened} onClose={close} />
    </>
  );
}
