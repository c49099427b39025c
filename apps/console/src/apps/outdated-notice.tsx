import { Code } from '@mantine/core';
import type { ReactNode } from 'react';
import type { App } from '../api/types';
import { hasVersions, VersionField } from '../deploys/version-field';
import { MayChange } from '../session/may-change';
import { Callout } from '../ui/callout';
import { ActionButton } from './app-actions';

const SETTINGS: Record<string, string> = {
  command: 'command',
  cwd: 'working folder',
  port: 'port',
  healthPath: 'health path',
  healthHost: 'Host header',
  healthTimeoutSeconds: 'health timeout',
  repository: 'git repository',
  build: 'build command',
};

/** A restart runs what was built before, so only a deploy uses these. */
const OF_BUILDS = ['repository', 'build'];

/** Says that a process does not run as its settings say, and offers the job that makes it. */
export function OutdatedNotice({ app }: { app: App }): ReactNode {
  if (!app.outdated) return null;
  const { command, settings } = app.outdated;
  const action = settings.some((name) => OF_BUILDS.includes(name)) ? 'deploy' : 'restart';
  const names = new Intl.ListFormat('en').format(settings.map((name) => SETTINGS[name] ?? name));
  return (
    <Callout
      tone="warn"
      title={`The app still runs with its old ${names}.`}
      actions={
        <MayChange>
          <ActionButton app={app} action={action} namesApp>
            {action === 'deploy' && hasVersions(app) && (
              <VersionField app={app} initial={app.version} />
            )}
          </ActionButton>
        </MayChange>
      }
    >
      {settings.includes('command') && (
        <>
          It runs <Code>{command.join(' ')}</Code>.{' '}
        </>
      )}
      A {action} applies what was saved.
    </Callout>
  );
}
