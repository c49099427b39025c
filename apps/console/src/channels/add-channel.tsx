import { PasswordInput, SegmentedControl, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import type { operations } from '../api/schema';
import type { Channel } from '../api/types';
import type { Fields } from '../forms/fields';
import { DialogButton } from '../forms/form-dialog';
import { ShownOnce } from '../ui/shown-once';
import { CHANNEL_KINDS, EventsField, readEvents, RecipientsField } from './channel-fields';

type Kind = Channel['kind'];
type NewChannel = operations['create_channel']['requestBody']['content']['application/json'];

const KINDS = (['email', 'slack', 'webhook', 'pagerduty'] as const).map((value) => ({
  value,
  label: CHANNEL_KINDS[value],
}));

export function AddChannel(): ReactNode {
  const [kind, setKind] = useState<Kind>('email');
  const pages = kind === 'pagerduty';
  return (
    <DialogButton
      label="Add channel"
      button={{ variant: 'filled' }}
      title="Add a channel"
      submit="Add channel"
      send={(fields) => answer(api.POST('/channels', { body: readChannel(kind, fields) }))}
      outcome={({ secret }) => secret && <ShownOnce label="Signing secret" text={secret} />}
    >
      <SegmentedControl aria-label="Kind" size="xs" data={KINDS} value={kind} onChange={setKind} />
      <TextInput name="name" label="Name" maxLength={100} required />
      <AddressFields kind={kind} />
      {/* PagerDuty wakes people, so its boxes start again, with only escalations ticked. */}
      <EventsField key={String(pages)} ticked={pages ? ['incident.escalated'] : undefined} />
    </DialogButton>
  );
}

function AddressFields({ kind }: { kind: Kind }): ReactNode {
  if (kind === 'email') return <RecipientsField />;
  if (kind === 'pagerduty') {
    return (
      <>
        <PasswordInput
          name="routingKey"
          label="Routing key"
          description="The integration key of an Events API v2 integration. It has 32 characters."
          autoComplete="new-password"
          required
        />
        <TextInput
          name="url"
          type="url"
          label="URL"
          description="Optional. For the EU region, enter https://events.eu.pagerduty.com/v2/enqueue"
          autoComplete="off"
        />
      </>
    );
  }
  return (
    <TextInput
      name="url"
      type="url"
      label={kind === 'slack' ? "Slack's incoming webhook URL" : 'URL'}
      autoComplete="off"
      required
    />
  );
}

function readChannel(kind: Kind, fields: Fields): NewChannel {
  const common = { name: fields.text('name'), events: readEvents(fields) };
  if (kind === 'email') return { ...common, kind, to: fields.list('to') };
  if (kind === 'pagerduty')
    return { ...common, kind, routingKey: fields.text('routingKey'), url: fields.optional('url') };
  return { ...common, kind, url: fields.text('url') };
}
