import { Anchor, Code, Group, Stack, Text } from '@mantine/core';
import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { Reason } from '../actors/reason';
import { api, byId } from '../api/client';
import { usePages } from '../api/pages';
import type { App } from '../api/types';
import { AppStatus } from '../apps/app-status';
import { VersionField } from '../deploys/version-field';
import { DialogButton } from '../forms/form-dialog';
import { NumberField } from '../forms/number-field';
import { LastFailure } from '../jobs/last-failure';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { Row } from '../ui/rows';
import { TextLink } from '../ui/text-link';
import { fullTime } from '../ui/time';

export function PreviewList({ app, enabled }: { app: App; enabled: boolean }): ReactNode {
  const pages = usePages(['previews', app.id], (cursor) =>
    api.GET('/apps/{id}/previews', { params: { path: { id: app.id }, query: { cursor } } }),
  );
  const create = (
    <DialogButton
      label="New preview"
      title={`Preview ${app.name}`}
      submit="Create"
      send={(fields) =>
        api.POST('/apps/{id}/previews', {
          ...byId(app.id),
          body: { version: fields.text('version').trim() },
        })
      }
    >
      <VersionField app={app} />
    </DialogButton>
  );
  const empty = (
    <Empty icon={Eye} title={enabled ? 'No previews' : 'Previews are off'}>
      A preview runs another version beside the app, at its own address, until it expires.
    </Empty>
  );
  return (
    <Panel title="Previews" actions={enabled && <MayChange>{create}</MayChange>}>
      <Paged pages={pages} empty={empty}>
        {(previews) => previews.map((each) => <PreviewRow key={each.id} app={each} />)}
      </Paged>
    </Panel>
  );
}

/** One whose first build has failed has no version but that of its job. */
const versionOf = ({ version, job }: App): string | null | undefined => version ?? job?.version;

function PreviewRow({ app }: { app: App }): ReactNode {
  if (!app.preview) return null;
  const { address, expiresAt } = app.preview;
  return (
    <Row
      title={
        <>
          <TextLink to={paths.app(app.id)}>{app.name}</TextLink>
          {versionOf(app) && <Code>{versionOf(app)}</Code>}
          <AppStatus app={app} />
        </>
      }
      detail={
        <>
          {address && (
            <>
              <Anchor href={address} target="_blank" rel="noreferrer" inherit underline="always">
                {address}
              </Anchor>{' '}
              ·{' '}
            </>
          )}
          expires {fullTime(expiresAt)}
          {app.lastExtension && (
            <>
              {' '}
              · extended <ByLine actor={app.lastExtension.actor} />
              <Reason note={app.lastExtension.note} />
            </>
          )}
          <Stack gap="xs" mt="xs">
            <LastFailure app={app} />
            {app.state !== 'deleting' && (
              <MayChange>
                <PreviewActions app={app} />
              </MayChange>
            )}
          </Stack>
        </>
      }
    />
  );
}

function PreviewActions({ app }: { app: App }): ReactNode {
  const id = byId(app.id);
  return (
    <Group gap="xs">
      <DialogButton
        label="Extend"
        title={`Extend ${app.name}`}
        submit="Extend"
        send={(fields) =>
          api.POST('/previews/{id}/extend', { ...id, body: { hours: fields.number('hours') } })
        }
      >
        <NumberField
          name="hours"
          label="Hours"
          description="A preview lives for 7 days at most."
          defaultValue={24}
          min={1}
          max={168}
          required
          data-autofocus
        />
      </DialogButton>
      <DialogButton
        label="Redeploy"
        title={`Redeploy ${app.name}`}
        submit="Redeploy"
        send={(fields) =>
          api.POST('/previews/{id}/redeploy', {
            ...id,
            body: { version: fields.optional('version') },
          })
        }
      >
        <VersionField app={app} initial={versionOf(app)} />
      </DialogButton>
      <DialogButton
        label="Delete"
        title={`Delete ${app.name}`}
        submit="Delete"
        danger
        send={() => api.DELETE('/previews/{id}', id)}
      >
        <Text>All that the preview made is removed. The app itself is not touched.</Text>
      </DialogButton>
    </Group>
  );
}
