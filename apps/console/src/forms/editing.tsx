import { Button, Stack } from '@mantine/core';
import {
  type ComponentProps,
  type ReactNode,
  type Ref,
  useImperativeHandle,
  useRef,
  useState,
} from 'react';
import { Callout } from '../ui/callout';
import { Form, type FormProps } from './form';
import { DialogButton, FormDialog } from './form-dialog';

/** What a form edits, as text that is equal while that is unchanged. */
export interface Edited {
  /** As the page has it, which may be half a minute old. */
  shown: string;
  /** Undefined if it is gone. */
  latest: () => Promise<string | undefined>;
}

/**
 * @param load asks the API for the thing again
 * @param part picks what the form sends, so that a change to anything else is not in its way
 */
export function edited<Thing>(
  thing: Thing,
  load: () => Promise<Thing | null | undefined>,
  part: (thing: Thing) => unknown,
): Edited {
  const textOf = (each: Thing): string => JSON.stringify([part(each)]);
  return {
    shown: textOf(thing),
    latest: () => load().then((found) => (found ? textOf(found) : undefined)),
  };
}

type Editing<Props> = Props & { edits: Edited };

/**
 * A form for something that is stored. Until it is touched, it follows changes that are made elsewhere. After
 * that, it refuses to save over them. Its fields then start afresh, so any state of theirs must be within them.
 */
export function EditForm<Result>(props: Editing<FormProps<Result>>): ReactNode {
  return <Form {...props} {...useEditing(props)} />;
}

export function EditDialog<Result>(
  props: Editing<ComponentProps<typeof FormDialog<Result>>>,
): ReactNode {
  return <FormDialog {...props} {...useEditing(props)} />;
}

export function EditButton<Result>(
  props: Editing<ComponentProps<typeof DialogButton<Result>>>,
): ReactNode {
  return <DialogButton {...props} {...useEditing(props)} />;
}

type Guard = <Result>(save: () => Promise<Result>) => Promise<Result>;

function useEditing<Result>({
  edits,
  send,
  children,
}: Editing<FormProps<Result>>): Pick<FormProps<Result>, 'send' | 'children'> {
  const guard = useRef<Guard>((save) => save());
  return {
    send: (fields) => guard.current(() => send(fields)),
    children: (
      <Following edits={edits} guard={guard}>
        {children}
      </Following>
    ),
  };
}

interface Draft {
  /** Rises each time that the fields start afresh. */
  round: number;
  /** What the page had at that time. */
  drawn: string;
  /** What was stored after the form's own last save, which the page learns of only later. */
  saved?: Promise<string | undefined>;
  touched?: boolean;
  refused?: boolean;
}

/** It is among the fields, so that in a dialog it begins anew with each opening. */
function Following({
  edits: { shown, latest },
  guard,
  children,
}: Editing<{ guard: Ref<Guard>; children: ReactNode }>): ReactNode {
  const [draft, setDraft] = useState<Draft>({ round: 0, drawn: shown });
  const amend = (changes: Partial<Draft>): void => setDraft((now) => ({ ...now, ...changes }));
  const touch = (): void => amend({ touched: true });
  const startAfresh = (): void => setDraft({ round: draft.round + 1, drawn: shown });
  if (!draft.touched && draft.drawn !== shown) startAfresh();

  useImperativeHandle(guard, () => async (save) => {
    const stored = await latest();
    // If it is gone, the API says so.
    if (stored !== undefined && stored !== ((await draft.saved) ?? draft.drawn)) {
      amend({ refused: draft.touched });
      throw new Error('Nothing was saved, because this was changed elsewhere after you opened it.');
    }
    const result = await save();
    amend({ touched: false, refused: false, saved: latest().catch(() => undefined) });
    return result;
  });

  const showLatest = (
    <Button variant="default" size="xs" onClick={startAfresh}>
      Show the latest
    </Button>
  );
  return (
    <>
      {/* A picker changes by a click or a key, with no input event. */}
      <Stack
        key={draft.round}
        // Starting afresh would take the focus away from a field that is about to be typed in.
        onFocusCapture={({ target }) => {
          if (!target.hasAttribute('data-autofocus')) touch();
        }}
        onInputCapture={touch}
        onClickCapture={touch}
        onKeyDownCapture={touch}
      >
        {children}
      </Stack>
      {draft.refused && (
        <Callout tone="warn" actions={showLatest}>
          Start again from what is stored now. That replaces what you have entered here.
        </Callout>
      )}
    </>
  );
}
