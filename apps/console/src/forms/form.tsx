import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Refused } from '../api/client';
import { problemInWords } from '../api/field-words';
import { DANGER } from '../theme/theme';
import { Callout } from '../ui/callout';
import classes from '../ui/ui.module.css';
import { Fields } from './fields';
import { useSending } from './sending';

export interface FormProps<Result> {
  submit: string;
  send: (fields: Fields) => Promise<Result>;
  /** What to ask before these fields are sent, if anything. A second press then sends them. */
  confirm?: (fields: Fields) => ReactNode | Promise<ReactNode>;
  onDone?: (result: Result) => void;
  danger?: boolean;
  /** Not ready to be sent. */
  incomplete?: boolean;
  /** Shown, but not for this member to change. */
  readOnly?: boolean;
  fullWidth?: boolean;
  /** A button beside the one that sends. */
  secondary?: ReactNode;
  children?: ReactNode;
}

/** Sends its fields once at a time, and shows a refusal where it is read: above the button. */
export function Form<Result>(props: FormProps<Result>): ReactNode {
  const { submit, send, confirm, onDone, danger, incomplete, readOnly, fullWidth } = props;
  const [asked, setAsked] = useState<{ question: ReactNode; about: Fields }>();
  const [form, setForm] = useState<HTMLFormElement | null>(null);
  const { mutate, isPending, error } = useSending({
    async mutationFn(fields: Fields) {
      const question = asked?.about.equals(fields) ? undefined : await confirm?.(fields);
      setAsked(question ? { question, about: fields } : undefined);
      return question ? undefined : { result: await send(fields) };
    },
    onSuccess: (sent) => sent && onDone?.(sent.result),
  });
  return (
    <form
      ref={setForm}
      onChange={() => setAsked(undefined)}
      onSubmit={(event) => {
        event.preventDefault();
        // React carries a dialog's events to the form that opened it.
        event.stopPropagation();
        mutate(new Fields(new FormData(event.currentTarget)));
      }}
    >
      <Stack
        renderRoot={(root) => <fieldset {...root} disabled={readOnly} />}
        m={0}
        p={0}
        bd={0}
        miw={0}
      >
        {props.children}
        {!readOnly && (
          <Stack className={classes.formEnd}>
            {asked && <Callout tone="warn">{asked.question}</Callout>}
            {error && <Callout tone="bad">{errorInWords(error, form)}</Callout>}
            <Group justify="flex-end" gap="xs" grow={fullWidth}>
              {props.secondary}
              <Button
                type="submit"
                color={danger ? DANGER : undefined}
                loading={isPending}
                disabled={incomplete}
              >
                {asked ? `Yes, ${submit.toLowerCase()}` : submit}
              </Button>
            </Group>
          </Stack>
        )}
      </Stack>
    </form>
  );
}

function errorInWords(error: Error, form: HTMLFormElement | null): string {
  if (!(error instanceof Refused)) return error.message;
  return problemInWords(error.problem, (name) => {
    const field = form?.querySelector<HTMLInputElement>(`[name="${CSS.escape(name)}"]`);
    return field?.labels?.[0]?.textContent;
  });
}
