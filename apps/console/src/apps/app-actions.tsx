import { Checkbox, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import type { Action as AnyAction, App } from '../api/types';
import { RollBackButton } from '../deploys/roll-back';
import { hasVersions, VersionField } from '../deploys/version-field';
import { DialogButton } from '../forms/form-dialog';
import { NoteField } from '../forms/note-field';
import { JOB_VERBS } from '../jobs/words';
import { StartNotice } from './start-notice';
import { announceWarnings } from './warnings';

/** The repairs have dialogs of their own. */
type Action = Exclude<AnyAction, 'restore' | 'scale' | 'resize'>;

const isRunning = ({ state }: App): boolean => state === 'running';

/** In the order of their buttons. */
const ACTIONS: Record<Action, { effect?: string; isOffered: (app: App) => boolean }> = {
  deploy: {
    effect: 'Runs the app with its current settings and env vars.',
    isOffered: (app) => ['running', 'stopped', 'not_deployed'].includes(app.state),
  },
  rollback: {
    isOffered: (app) => ['running', 'stopped'].includes(app.state) && hasVersions(app),
  },
  restart: { effect: 'Replaces what is running with the same version.', isOffered: isRunning },
  start: {
    effect: 'Starts the app with its current env vars.',
    isOffered: ({ state }) => state === 'stopped' || state === 'expired',
  },
  stop: {
    effect: 'Nothing will be running. A job that is under way is cancelled.',
    isOffered: (app) => isRunning(app) || (app.state === 'stopped' && app.job?.status === 'failed'),
  },
};

export const isPlain = (action: AnyAction): action is Action => action in ACTIONS;

/** Belay would refuse any other. */
export const mayTake = ({ gone, readOnly, unfitFor }: App, action: AnyAction): boolean =>
  !gone && !readOnly && !unfitFor?.includes(action);

const offered = (app: App): Action[] =>
  (Object.keys(ACTIONS) as Action[]).filter(
    (action) => ACTIONS[action].isOffered(app) && mayTake(app, action),
  );

interface ActionProps {
  app: Pick<App, 'id' | 'name'>;
  action: Action;
  /** For a rollback: the job whose version it returns to. */
  toJob?: string;
  /** The label says which app, for a button that stands away from its app's name. */
  namesApp?: boolean;
  children?: ReactNode;
}

export function ActionButton({ app, action, toJob, namesApp, children }: ActionProps): ReactNode {
  const title = `${JOB_VERBS[action]} ${app.name}`;
  const label = namesApp ? title : JOB_VERBS[action];
  if (action === 'rollback') return <RollBackButton app={app} toJob={toJob} label={label} />;
  return (
    <DialogButton
      label={label}
      title={title}
      submit={JOB_VERBS[action]}
      danger={action === 'stop'}
      send={(fields) =>
        answer(
          api.POST('/apps/{id}/actions', {
            ...byId(app.id),
            body: {
              action,
              version: fields.optional('version'),
              note: fields.optional('note'),
              hold: fields.checked('hold'),
            },
          }),
        )
      }
      onDone={announceWarnings}
    >
      <Text>{ACTIONS[action].effect}</Text>
      <StartNotice appId={app.id} action={action} />
      {children}
      <NoteField />
      {action === 'stop' && (
        <Checkbox
          name="hold"
          label="Hold"
          description="No agent can start it again: only a person."
        />
      )}
    </DialogButton>
  );
}

export function AppActions({ app }: { app: App }): ReactNode {
  return (
    <>
      {offered(app).map((action) => (
        <ActionButton key={action} app={app} action={action}>
          {action === 'deploy' && hasVersions(app) && <VersionField app={app} />}
        </ActionButton>
      ))}
      {app.state === 'stopped' && !app.held && mayTake(app, 'stop') && (
        <DialogButton
          label="Hold"
          title={`Hold ${app.name}`}
          submit="Hold"
          send={(fields) =>
            api.POST('/apps/{id}/actions', {
              ...byId(app.id),
              body: { action: 'stop', hold: true, note: fields.optional('note') },
            })
          }
        >
          <Text>It stays stopped until a person starts it. No agent can.</Text>
          <NoteField />
        </DialogButton>
      )}
    </>
  );
}
