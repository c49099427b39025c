import { Button, type ButtonProps } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { answer, api, byId, Refused } from '../api/client';
import type { ActionBody, DryRun } from '../api/types';
import { StartNotice } from '../apps/start-notice';
import { FormDialog } from '../forms/form-dialog';
import { NoteField } from '../forms/note-field';
import { announce } from '../forms/use-action';
import { JOB_VERBS, UNDER_WAY } from '../jobs/words';
import { Callout } from '../ui/callout';
import { Loading } from '../ui/loaded';
import { RepairNotice } from './repair-notice';

interface Props {
  appId: string;
  repair: ActionBody;
  label: string;
  title?: string;
  button?: ButtonProps;
}

/** Its dialog shows what a dry run says, and the repair can be sent only once that is there. */
export function RepairButton({ appId, repair, label, title = label, button }: Props): ReactNode {
  // Kept from the moment of opening, so that a diagnosis which changes meanwhile cannot swap what is sent.
  const [body, setBody] = useState<ActionBody>();
  const send = (more: Partial<ActionBody>): Promise<unknown> =>
    answer(
      api.POST('/apps/{id}/actions', { ...byId(appId), body: { ...(body ?? repair), ...more } }),
    );
  const { data, error } = useQuery({
    queryKey: ['dry-run', appId, body],
    queryFn: () => send({ dryRun: true }) as Promise<DryRun>,
    enabled: body !== undefined,
    staleTime: 'static',
    gcTime: 0,
    refetchInterval: false,
    retry: false,
  });
  const earlier =
    error instanceof Refused &&
    error.problem.reason === 'never-good' &&
    error.problem.next?.arguments.before;
  const goFurtherBack = typeof earlier === 'string' && (
    <Button variant="default" size="xs" onClick={() => setBody({ ...repair, before: earlier })}>
      Go back to that spec
    </Button>
  );

  return (
    <>
      <Button
        variant="default"
        size="xs"
        aria-label={label === title ? undefined : title}
        {...button}
        onClick={() => setBody(repair)}
      >
        {label}
      </Button>
      <FormDialog
        title={title}
        submit={JOB_VERBS[repair.action]}
        wide
        opened={body !== undefined}
        onClose={() => setBody(undefined)}
        incomplete={!data}
        send={(fields) => send({ note: fields.optional('note') })}
        onDone={() =>
          announce(`${UNDER_WAY[repair.action]}. The app's Deployments tab shows how it goes.`)
        }
      >
        {data && <StartNotice appId={appId} action={repair.action} />}
        {data && <RepairNotice of={data} />}
        {error && (
          <Callout tone="bad" actions={goFurtherBack}>
            {error.message}
          </Callout>
        )}
        {!data && !error && <Loading />}
        <NoteField />
      </FormDialog>
    </>
  );
}
