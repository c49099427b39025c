import { Button, type ButtonProps, Code, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { App } from '../api/types';
import { StartNotice } from '../apps/start-notice';
import { announceWarnings } from '../apps/warnings';
import { FormDialog } from '../forms/form-dialog';
import { NoteField } from '../forms/note-field';
import { Callout } from '../ui/callout';
import { Loaded } from '../ui/loaded';

interface Props {
  app: Pick<App, 'id' | 'name'>;
  /** The job whose version to return to. Without it, the version before the present one. */
  toJob?: string;
  label?: string;
  button?: ButtonProps;
}

/** It sends the job whose version it has named, so a deploy meanwhile cannot change where it leads. */
export function RollBackButton({ app, toJob, label = 'Roll back', button }: Props): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const query = useQuery({
    queryKey: ['rollback', app.id, toJob],
    queryFn: () => targetOf(app.id, toJob),
    enabled: opened,
    refetchInterval: false,
  });
  const { data: target, isFetching } = query;
  return (
    <>
      <Button variant="default" size="xs" {...button} onClick={open}>
        {label}
      </Button>
      <FormDialog
        opened={opened}
        onClose={close}
        title={`Roll back ${app.name}`}
        submit="Roll back"
        incomplete={!target || isFetching}
        send={(fields) =>
          answer(
            api.POST('/apps/{id}/actions', {
              ...byId(app.id),
              body: { action: 'rollback', toJob: target?.toJob, note: fields.optional('note') },
            }),
          )
        }
        onDone={announceWarnings}
      >
        <Loaded query={query}>
          {(found) =>
            found ? (
              <>
                <Text>
                  It runs <Code>{found.version}</Code> again, with the env vars that it has now. A
                  job that is under way is cancelled.
                </Text>
                <StartNotice appId={app.id} action="rollback" />
              </>
            ) : (
              <Callout tone="warn">No earlier version of the app has run successfully.</Callout>
            )
          }
        </Loaded>
        <NoteField />
      </FormDialog>
    </>
  );
}

async function targetOf(
  appId: string,
  toJob?: string,
): Promise<{ version: string | null; toJob: string } | null> {
  if (!toJob) return (await answer(api.GET('/apps/{id}/rollback', byId(appId)))).target;
  return { toJob, version: (await answer(api.GET('/deployments/{id}', byId(toJob)))).version };
}
