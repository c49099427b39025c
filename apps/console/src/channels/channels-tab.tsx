import { ActionIcon, Badge, Button, Menu, Text, TextInput } from '@mantine/core';
import { BellOff, Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, byId } from '../api/client';
import { usePages } from '../api/pages';
import type { Channel } from '../api/types';
import { EditDialog, edited } from '../forms/editing';
import { FormDialog } from '../forms/form-dialog';
import { announce, useAction } from '../forms/use-action';
import { MayChange } from '../session/may-change';
import { useSignInMethods } from '../session/single-sign-on';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { Row } from '../ui/rows';
import { Status } from '../ui/status';
import { fullTime } from '../ui/time';
import { AddChannel } from './add-channel';
import { CHANNEL_KINDS, EventsField, readEvents, RecipientsField } from './channel-fields';
import { allChannels } from './channels';
import { Deliveries } from './deliveries';

export function ChannelsTab(): ReactNode {
  const pages = usePages(['channels'], (cursor) =>
    api.GET('/channels', { params: { query: { cursor } } }),
  );
  return (
    <>
      <Panel
        title="Channels"
        description="A freeze always reaches the owners, and whoever made the connection."
        actions={
          <MayChange>
            <AddChannel />
          </MayChange>
        }
      >
        <Paged pages={pages} empty={<Empty icon={BellOff} title="No channels" />}>
          {(channels) =>
            channels.map((channel) => <ChannelRow key={channel.id} channel={channel} />)
          }
        </Paged>
      </Panel>
      <Deliveries />
    </>
  );
}

function ChannelRow({ channel }: { channel: Channel }): ReactNode {
  const { name, kind, host, to, failure } = channel;
  const noMail = useSignInMethods().data?.noMail && kind === 'email';
  return (
    <Row
      title={
        <>
          {name}
          <Badge>{CHANNEL_KINDS[kind]}</Badge>
          {failure && <Status tone="bad" label="Failing" />}
          {noMail && <Status tone="warn" label="No mail server" />}
        </>
      }
      detail={
        <>
          {host ?? (to.join(', ') || "The organization's owners")}
          {failure && (
            <Text inherit c="var(--bad)">
              Since {fullTime(failure.since)}: {failure.error}
            </Text>
          )}
        </>
      }
      actions={
        <MayChange>
          <ChannelActions channel={channel} />
        </MayChange>
      }
    />
  );
}

function ChannelActions({ channel }: { channel: Channel }): ReactNode {
  const { id, name, kind, events } = channel;
  const [dialog, setDialog] = useState<'edit' | 'delete'>();
  const close = (): void => setDialog(undefined);
  const test = useAction(
    () => api.POST('/channels/{id}/test', byId(id)),
    () => announce('A test is on its way. See Deliveries.'),
  );
  return (
    <>
      <Button variant="default" size="xs" loading={test.isPending} onClick={() => test.mutate()}>
        Send a test
      </Button>
      <Menu position="bottom-end" shadow="md">
        <Menu.Target>
          <ActionIcon variant="default" size={30} aria-label={`More for ${name}`}>
            <Ellipsis size={14} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setDialog('edit')}>Edit</Menu.Item>
          <Menu.Item onClick={() => setDialog('delete')}>Delete</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <EditDialog
        edits={edited(
          channel,
          () => findChannel(id),
          (each) => [each.name, each.events, each.to],
        )}
        opened={dialog === 'edit'}
        onClose={close}
        title={`Edit ${name}`}
        submit="Save"
        send={(fields) =>
          api.PATCH('/channels/{id}', {
            ...byId(id),
            body: {
              name: fields.text('name'),
              events: readEvents(fields),
              to: kind === 'email' ? fields.list('to') : undefined,
            },
          })
        }
      >
        <TextInput name="name" label="Name" defaultValue={name} maxLength={100} required />
        {kind === 'email' && <RecipientsField of={channel} />}
        <EventsField ticked={events} />
      </EditDialog>
      <FormDialog
        opened={dialog === 'delete'}
        onClose={close}
        title={`Delete ${name}`}
        submit="Delete"
        danger
        send={() => api.DELETE('/channels/{id}', byId(id))}
      >
        <Text>Nothing more is sent through it, not even what is waiting.</Text>
      </FormDialog>
    </>
  );
}

async function findChannel(id: string): Promise<Channel | undefined> {
  return (await allChannels()).find((channel) => channel.id === id);
}
